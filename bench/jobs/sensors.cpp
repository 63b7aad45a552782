// Sums of floats: the total and the mean of each sensor's readings.
#include <quern/quern.h>

using Reading = std::pair<uint32_t, double>;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows<Reading>(job.inputs(), {"sensor", "value"})
        .pairs()
        .aggregate(quern::sum(), quern::mean())
        .write("sensor", "total", "mean");
  });
}
