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

# Quicker than same_bytes, since the job is left small.
same_bytes_in_one_task() {
  "$@" >local.out && test -s local.out && "$@" --on hadoop | cmp - local.out
}

check_crawls() {
  local job
  for job in wordcount bigrams outlinks inlinks; do
    check "$job gives the local bytes of a crawl" same_bytes_in_one_task "${quern:?}" "$job" crawl
  done
  check "index gives the local bytes of a crawl" same_bytes "$quern" index crawl
  check "degrees gives the local bytes" same_bytes "$quern" degrees --from h500.example.org crawl
}
