// stations INPUT...   reads rows such as "Zürich;-12.3", and prints each station's extremes and
// mean.
#include <quern/quern.h>

struct Reading {
  quern::Str station;
  quern::Decimal degrees;
};

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows<Reading>(job.inputs(), {"station", "temperature"}, {.given = "station,temperature"})
        .key_by(&Reading::station, &Reading::degrees)
        .aggregate(quern::min(), quern::mean(), quern::max())
        .write("station", "min", "mean", "max");
  });
}
