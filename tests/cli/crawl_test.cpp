// How crawls are found, named, unpacked and refused.

#include "support/public_data.h"
#include "support/warc.h"

namespace quern::test {
namespace {

using std::string;
using ::testing::HasSubstr;
using Crawl = Command;

string link_to(const string& host) { return "<a href=//" + host + "></a>"; }

TEST_F(Crawl, FiltersAreSubcommandsAndPrograms) {
  write_file("page",
             "<p>The cat, the <b>H</b>at. <a href=//b.org>Go</a><a href=x><a href=//a.org>" +
                 link_to("b.org"));
  for (const string prefix : {"", "quern "}) {
    EXPECT_EQ(output_of(prefix + "htmltowords <page 2>&1"), "the\ncat\nthe\nhat\n");
    EXPECT_EQ(output_of("cat page | " + prefix + "htmltohosts 2>&1"), "b.org\na.org\nb.org\n");
    EXPECT_EQ(output_of(prefix + "htmltowords"), "");
  }
}

TEST_F(Crawl, AFileIsNamedByItsHost) {
  for (const char* path :
       {"www/WWW.ND.edu", "www/a.org.html", "www/v1.2/b.org:8080/c.com/index.htm",
        "www/bücher.de/x", "www/notes.htm", "www/z.net.html", "d.org/e.org/x"}) {
    write_file(path, "<p>");
  }
  EXPECT_EQ(output_of("gzip www/z.net.html && quern outlinks www"),
            "a.org\t\nb.org\t\nnotes\t\nwww.nd.edu\t\nxn--bcher-kva.de\t\nz.net\t\n");
  EXPECT_EQ(output_of("cd d.org && quern outlinks ."), "d.org\t\n");
  EXPECT_EQ(output_of("quern outlinks d.org/e.org/"), "e.org\t\n");
}

TEST_F(Crawl, WhatIsNotAPageIsSkippedAndCounted) {
  for (const string name : {"app.js?v=2", "a.CSS", "a.json", "feed.xml", "robots.txt"}) {
    write_file("a.org/" + name, "code");
  }
  write_file("a.org/logo", "\x89PNG\r\n\x1A\n picture");
  write_file("a.org/index.php?as=a.js", "page");
  const Outcome outcome = shell("quern wordcount --html a.org");
  EXPECT_EQ(outcome.out, "page\t1\n");
  EXPECT_THAT(outcome.err, HasSubstr("skipped, not pages: 6"));
}

TEST_F(Crawl, DegreesTellsItsRoundsAndNeedsACrawledStart) {
  write_file("www/a.org", link_to("b.org") + link_to("c.org"));
  write_file("www/b.org", link_to("a.org") + link_to("c.org") + link_to("d.org"));
  write_file("www/alone.org", "<p>");
  const Outcome outcome = shell("quern degrees --from https://A.org/ www");
  EXPECT_EQ(outcome.out, "1\tb.org\n1\tc.org\n2\td.org\n");
  EXPECT_THAT(outcome.err, HasSubstr("rounds: 3\n  new in each round: 2 1 0\n"));
  EXPECT_EQ(output_of("quern degrees --from alone.org www"), "");
  expect_failure("quern degrees --from d.org www", 1, "the crawl has no page of d.org");
  expect_failure("quern degrees www", 2, "--from");
}

TEST_F(Crawl, BodiesAreDecodedAsTheirHeadersSay) {
  const auto coded = [](const string& body, const string& field) {
    return warc_response("http://a.org/", body, "Content-Type: text/html\r\n" + field);
  };
  const string gzip = output_of("printf '<p>word' | gzip");
  const string raw_deflate = gzip.substr(10, gzip.size() - 18);
  const string stored_brotli = string("\x60\0\x10", 3) + "<p>word\x03";
  write_file(
      "a.warc",
      coded("5;x=y\r\n<p>wo\r\n2\r\nrd\r\n0\r\n\r\n", "Transfer-Encoding: chunked") +
          coded("a\r\n" + gzip.substr(0, 10) + "\r\nff\r\n" + gzip.substr(10),
                "transfer-encoding: Chunked\r\ncontent-encoding: gzip") +
          coded(raw_deflate, "Content-Encoding: deflate") +
          coded("\x78\x9C" + raw_deflate, "Content-Encoding: deflate") +
          coded(stored_brotli, "Content-Encoding: br") +
          coded(output_of("printf '<p>word' | zstd"), "Content-Encoding: zstd") +
          coded("<p>word", "Transfer-Encoding: chunked\r\nContent-Encoding: gzip") +
          warc_response("http://a.org/", "\xE8\xE8\xE8", "Content-Type: text/html;charset=latin2") +
          warc_response("http://a.org/", "<p>code", "Content-Type: text/javascript") +
          warc_record("request", "http://a.org/", "text/html", "<p>request"));
  EXPECT_EQ(output_of("quern wordcount a.warc"), "word\t7\nččč\t1\n");
}

TEST_F(Crawl, InterimResponsesArePassedOver) {
  const auto response = [](const string& interim, const string& type, const string& body) {
    return warc_record("response", "http://a.org/", "application/http",
                       interim + "HTTP/1.1 200 OK\r\nContent-Type: " + type + "\r\n\r\n" + body);
  };
  const string proceed = "HTTP/1.1 100 Continue\r\n\r\n";
  const string hints = "HTTP/2 103\nLink: </a.css>\nContent-Type: text/css\n\n\n";
  write_file("a.warc", response(proceed, "text/html", "<p>word") +
                           response(hints + proceed, "text/html; charset=latin2", "\xE8\xE8\xE8") +
                           response(proceed, "text/css", "<p>code") +
                           warc_record("response", "http://a.org/", "application/http", proceed));
  EXPECT_EQ(output_of("quern wordcount a.warc"), "word\t1\nččč\t1\n");
}

TEST_F(Crawl, ArcAndWatFilesAreRefusedByName) {
  write_file(
      "a.arc",
      "filedesc://a.arc 0.0.0.0 20050614070144 text/plain 9\n1 0 Test\n\n"
      "http://a.org/ 192.0.2.1 20050614070144 text/html 26\nHTTP/1.0 200 OK\r\n\r\n<p>word\n");
  const string description = warc_record("metadata", "http://a.org/", "application/json",
                                         R"({"Envelope":{"WARC-Header-Metadata":{}}})");
  write_file("a.warc.wat",
             warc_record("warcinfo", "", "application/warc-fields", "") + description);
  output_of("mkdir arc; gzip -c a.arc >arc/a.arc.gz; gzip -c a.warc.wat >a.wat.gz");
  for (const string job : {"wordcount a.arc", "bigrams arc", "outlinks - <a.arc"}) {
    expect_failure("quern " + job + " --bad-records skip", 1, " is an ARC file");
  }
  for (const string job : {"wordcount a.warc.wat", "index a.wat.gz", "outlinks - <a.warc.wat"}) {
    expect_failure("quern " + job + " --bad-records skip", 1, " is a WAT file");
  }
  write_file("both.warc", warc_response("http://a.org/", "<p>") + description);
  EXPECT_EQ(output_of("quern outlinks both.warc"), "a.org\t\n");
}

TEST_F(Crawl, ShortChineseWordsCountUnlessALengthIsGiven) {
  write_file("a.org", "<p>我们喜欢<b>数</b>据 of 意大利");
  EXPECT_EQ(output_of("htmltowords <a.org"), "我们\n喜欢\n数据\n意大利\n");
  EXPECT_EQ(output_of("quern wordcount --html a.org"), "喜欢\t1\n意大利\t1\n我们\t1\n数据\t1\n");
  EXPECT_EQ(output_of("quern wordcount --html --min-length 3 a.org"), "意大利\t1\n");
}

using WordJobs = Command;

TEST_F(WordJobs, SegmentChinese) {
  write_file("a", "我们喜欢数据，\n我们");
  EXPECT_EQ(output_of("quern wordcount a"), "我们\t2\n喜欢\t1\n数据\t1\n");
  EXPECT_EQ(output_of("quern bigrams a"), "喜欢 数据\t1\n我们 喜欢\t1\n数据 我们\t1\n");
  EXPECT_EQ(output_of("quern lineindex a"), "喜欢\t1\n我们\t1,2\n数据\t1\n");
  EXPECT_EQ(output_of("quern index a"), "喜欢\ta\n我们\ta\n数据\ta\n，\ta\n");
  EXPECT_EQ(output_of("quern index --words whitespace a"), "我们\ta\n我们喜欢数据，\ta\n");
}

TEST_F(Crawl, Latin10CanBeNamedForPagesAndText) {
  write_file("a.org", "\xAAtiin\xFE\xE3");
  for (const string options : {"--encoding iso-8859-16", "--html --encoding Latin10"}) {
    EXPECT_EQ(output_of("quern wordcount a.org " + options), "știință\t1\n");
  }
}

TEST_F(Crawl, ACutOffArchiveIsNamedByFileAndOffset) {
  const string first = warc_response("http://a.org/", "<p>");
  const string second = warc_response("http://b.org/", "<p>" + string(500, 'x'));
  const string place =
      "cut.warc: offset " + std::to_string(first.size()) + ": the record is cut off";
  for (const size_t kept : {size_t{3}, size_t{40}, second.size() - 5}) {
    write_file("cut.warc", first + second.substr(0, kept));
    expect_failure("quern outlinks cut.warc", 1, place);
    const Outcome outcome = shell("quern outlinks cut.warc --bad-records skip");
    EXPECT_EQ(outcome.out, "a.org\t\n");
    EXPECT_THAT(outcome.err, HasSubstr("bad records skipped: 1"));
  }
  write_file("first", first);
  write_file("second", second);
  expect_failure("gzip -c first second | head -c -30 >cut.warc.gz && quern outlinks cut.warc.gz", 1,
                 "cut.warc.gz: offset " + std::to_string(first.size()) +
                     " after decompression: the gzip data is cut short");
}

TEST_F(Crawl, ReadingGoesOnAfterABadRecord) {
  write_file("a.warc", "junk at the start\n" + warc_response("http://a.org/", "<p>") +
                           "WARC/1.0\r\nContent-Length: many\r\n\r\n" +
                           warc_response("http://b.org/", "<p>"));
  expect_failure("quern outlinks a.warc", 1, "a.warc: offset 0: no WARC record starts here");
  EXPECT_EQ(output_of("quern outlinks a.warc --bad-records skip"), "a.org\t\nb.org\t\n");
}

TEST_F(Crawl, APageInSeveralRecordsIsABadRecord) {
  std::string first = warc_response("http://a.example.org/", "<p>the first half");
  write_file("parts.warc", first.insert(first.find("WARC-Type"), "WARC-Segment-Number: 1\r\n"));
  const Outcome outcome = shell("quern wordcount parts.warc");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("offset 0: the page is stored in several records"));
}

TEST_F(Crawl, APageOverTheLimitIsABadRecord) {
  expect_failure("truncate -s 1T huge && echo '<p>' 1<>huge && quern outlinks huge", 1,
                 "huge: the page is over 32 MiB");
  expect_failure("yes '<p>' | htmltowords", 1, "standard input: the page is over 32 MiB");
  write_file("large.warc", warc_response("http://a.org/", string(33 << 20, 'x')));
  expect_failure("quern outlinks large.warc", 1, "offset 0: the page is over 32 MiB");

  const string message = "the page is over 4 MiB and 200 times its compressed size";
  output_of("head -c 300M /dev/zero | tr '\\0' '<' | zstd >bomb.zst");
  expect_failure("quern outlinks bomb.zst", 1, message);
  write_file("bomb.warc",
             warc_response("http://a.org/", read_file("bomb.zst"), "Content-Encoding: zstd") +
                 warc_response("http://b.org/", "<p>"));
  expect_failure("quern outlinks bomb.warc", 1, "bomb.warc: offset 0: " + message);
  EXPECT_EQ(output_of("quern outlinks bomb.warc --bad-records skip"), "b.org\t\n");
}

TEST_F(PublicData, EveryWebArchiveGivesItsPages) {
  const std::map<string, string> words_and_hosts{
      {"warcio/example-bad-non-chunked.warc.gz", "illustrative\texample.com\n"},
      {"warcio/example-iana.org-chunked.warc", "coordination\twww.iana.org\n"},
      {"warcio/example-resource.warc.gz", "illustrative\texample.com\n"},
      {"warcio/example-space-in-target-uri.warc.gz", ""},
      {"warcio/example-wget-bad-target-uri.warc.gz", "illustrative\texample.com\n"},
      {"warcio/example.warc", "illustrative\texample.com\n"},
      {"warcio/example.warc.gz", "illustrative\texample.com\n"},
      {"warcio/post-test.warc.gz", ""},
      {"whirlwind/whirlwind.warc", "población\tan.wikipedia.org\n"},
      {"whirlwind/whirlwind.warc.gz", "población\tan.wikipedia.org\n"},
      {"whirlwind/whirlwind.warc.wet", "población\tan.wikipedia.org\n"},
      {"whirlwind/whirlwind.warc.wet.gz", "población\tan.wikipedia.org\n"}};
  for (const auto& [name, row] : words_and_hosts) {
    const Outcome outcome = shell("quern index --html data/warc/" + name);
    EXPECT_EQ(outcome.status, 0) << name << outcome.err;
    EXPECT_EQ(outcome.out.empty(), row.empty()) << name;
    EXPECT_THAT(outcome.out, HasSubstr(row)) << name;
    EXPECT_EQ(!outcome.err.contains("  pages: 1\n"), row.empty()) << name;
  }
  EXPECT_EQ(output_of("quern outlinks data/warc/warcio/example.warc.gz"),
            "example.com\twww.iana.org\n");
  expect_failure("quern outlinks data/warc/warcio/example-trunc.warc", 1,
                 "example-trunc.warc: offset 1197: the record does not end where");
  expect_failure("quern outlinks data/warc/whirlwind/whirlwind.warc.wat.gz", 1, "is a WAT file");
  EXPECT_EQ(output_of("ls data/warc/*/*.warc* | wc -l"),
            std::to_string(words_and_hosts.size() + 2) + '\n');
}

}  // namespace
}  // namespace quern::test
