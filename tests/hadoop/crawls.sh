# shellcheck shell=bash
# The crawl jobs' part of jobs.sh, which sources this file.

# Pages named by host, a mirror, and a compressed archive with enough text for a second map.
make_crawl() {
  mkdir -p crawl/mirror.example.org/deep
  cp "$1"/*.html crawl/
  printf '<meta charset=latin1><a href=//mill.example.org>caf\xE9' >crawl/mirror.example.org/deep/page
  echo 'var code' >crawl/mirror.example.org/app.js
  awk 'BEGIN {
    for (i = 0; i < 3000; i++) {
      page = "<p>page " substr("abcdefghijklmnopqrstuvwxyz", i % 23 + 1, 3 + i % 5)
      page = page " <a href=//h" (i * i) % 1000 ".example.org>next</a><a href=//weather.example.net>"
      printf "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: http://h%d.example.org/\r\n", i % 1000
      printf "Content-Length: %d\r\n\r\n%s\r\n\r\n", length(page), page
    }
  }' | tee crawl/plain.warc | gzip >crawl/packed.warc.gz
}

check_crawls() {
  local job words
  for job in wordcount 'bigrams --top 0' index outlinks inlinks 'degrees --from h500.example.org'; do
    read -r -a words <<<"$job"
    check "$job gives the local bytes of a crawl" same_bytes "${quern:?}" "${words[@]}" crawl
  done
}
