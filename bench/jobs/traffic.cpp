// Long keys: the requests for each URL, and their bytes.
#include <quern/quern.h>

using Request = std::pair<quern::Str, uint64_t>;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows<Request>(job.inputs(), {"url", "bytes"})
        .pairs()
        .aggregate(quern::count(), quern::sum())
        .write("url", "requests", "bytes");
  });
}
