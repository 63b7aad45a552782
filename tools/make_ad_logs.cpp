// Writes ad logs in the shape of real ones, for the demo, the tests and the benchmark. A seed gives
// the same bytes everywhere.

#include <chrono>
#include <filesystem>
#include <format>
#include <random>

#include "app/command_line.h"
#include "app/exit_status.h"
#include "base/fail.h"
#include "base/option_values.h"
#include "os/file.h"

namespace quern {
namespace {

constexpr size_t kPages = 1000;
constexpr size_t kAds = 100;
constexpr int64_t kFirstSecond = 1'239'609'900;
constexpr int64_t kSecondsPerFolder = 300;
constexpr uint64_t kFilesPerFolder = 4;

class LogMaker {
 public:
  explicit LogMaker(uint64_t seed) : random_(seed) {
    for (size_t i = 0; i < kAds; ++i) ads_.push_back(make_id());
  }

  // Some impressions are logged twice, or have no page. Some clicks are double, or have no
  // impression.
  void add_impression(int64_t second, std::string& impressions, std::string& clicks) {
    const std::string id = make_id();
    const size_t page = skewed(kPages);
    const size_t ad = skewed(kAds);
    const std::string referrer =
        one_in(50) ? "" : std::format(R"("referrer": "site{}.example", )", page);
    const std::string cookie = make_id();
    const std::string session = make_id();
    const uint64_t noise = random_();
    const std::string line = std::format(
        R"({{"number": "{}", {}"processId": "{}", "adId": "{}", "browserCookie": "{}", "userCookie": "{}", )"
        R"("requestEndTime": "{}", "impressionId": "{}", "userAgent": "Mozilla/4.0 (compatible; MSIE 7.0; Windows NT 6.0; )"
        R"json(SLCC1; .NET CLR 2.0.50727; Media Center PC 5.0)", "timers": {{"modelLookup": "0.{:04}", "requestTime": "0.{:04}"}}, )json"
        R"("threadId": "{}", "ip": "192.0.2.{}", "modelId": "bxxiuxduad", "hostname": "ad{}.example", )"
        R"("sessionId": "{}", "requestBeginTime": "{}"}})"
        "\n",
        noise % 100'000, referrer, 1000 + noise % 997, ads_[ad], cookie.substr(20), cookie,
        1000 * second + 900, id, noise % 9973, noise % 9967, noise % 97, noise % 251, noise % 59,
        session, 1000 * second);
    for (int copies = one_in(100) ? 2 : 1; copies > 0; --copies) impressions += line;

    const auto click = [&](const std::string& impression) {
      clicks += std::format(
          R"({{"number": "{}", "adId": "{}", "impressionId": "{}", "userCookie": "{}", "ip": "192.0.2.{}", )"
          R"("sessionId": "{}", "requestBeginTime": "{}"}})"
          "\n",
          noise % 99'991, ads_[ad], impression, cookie, noise % 251, session, 1000 * second + 5000);
    };
    if (one_in(4 + (7 * page + 13 * ad) % 30)) {
      for (int copies = one_in(10) ? 2 : 1; copies > 0; --copies) click(id);
    }
    if (one_in(200)) click(make_id());
  }

 private:
  bool one_in(uint64_t count) { return random_() % count == 0; }
  size_t skewed(size_t count) {
    const size_t limit = 1 + random_() % count;
    return random_() % limit;
  }

  std::string make_id() {
    constexpr Str kAlphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    std::string id(30, ' ');
    for (char& c : id) c = kAlphabet[random_() % kAlphabet.size()];
    return id;
  }

  std::mt19937_64 random_;
  std::vector<std::string> ads_;
};

void write_logs(const std::filesystem::path& folder, uint64_t count, uint64_t files,
                uint64_t seed) {
  if (exists(folder)) fail("{} already exists; choose another folder", folder.string());
  LogMaker maker(seed);
  for (uint64_t file = 0, made = 0; file < files; ++file) {
    const int64_t start =
        kFirstSecond + static_cast<int64_t>(file / kFilesPerFolder) * kSecondsPerFolder;
    std::string impressions;
    std::string clicks;
    for (; made < count * (file + 1) / files; ++made) {
      maker.add_impression(start + static_cast<int64_t>(made % kSecondsPerFolder), impressions,
                           clicks);
    }
    for (const auto& [log, text] :
         {std::pair("impressions", Str(impressions)), std::pair("clicks", Str(clicks))}) {
      const auto period = folder / log /
                          std::format("dt={:%Y-%m-%d-%H-%M}",
                                      std::chrono::sys_seconds(std::chrono::seconds(start)));
      create_directories(period);
      File::create(period / std::format("server-{}.log", file % kFilesPerFolder)).write(text);
    }
  }
}

}  // namespace
}  // namespace quern

int main(int argc, char** argv) {
  using Kind = quern::Parameter::Kind;
  const quern::Program program{"make_ad_logs", "Write FOLDER/impressions and FOLDER/clicks"};
  return quern::exit_status_of(program.name, [&] {
    const auto given = quern::parse_parameters(argc, argv, program,
                                               {{Kind::argument, "FOLDER", "A new folder"},
                                                {Kind::argument, "IMPRESSIONS", "How many"},
                                                {Kind::argument, "FILES", "How many for each log"},
                                                {Kind::argument, "SEED", "Any whole number"}});
    if (!given) return 0;
    const auto count = [&](const char* name, uint64_t least) {
      return quern::OptionValue{name, given->at(name).back()}.count(least, UINT32_MAX);
    };
    quern::write_logs(given->at("FOLDER").back(), count("IMPRESSIONS", 0), count("FILES", 1),
                      count("SEED", 0));
    return 0;
  });
}
