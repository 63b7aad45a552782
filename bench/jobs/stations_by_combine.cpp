// examples/stations.cpp, with untyped rows and a combiner of its own.
#include <quern/quern.h>

using quern::Decimal, quern::Str;
using Summary = std::tuple<Decimal, Decimal, Decimal, uint64_t>;  // min, max, sum and count

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows(job.inputs(), {"station", quern::Column::of_numbers("temperature")},
             {.given = "station,temperature"})
        .map<Str, Summary>([](const quern::Row& row, auto& emit) {
          if (const auto degrees = row.number(1)) emit(row[0], {*degrees, *degrees, *degrees, 1});
        })
        .combine([](const Summary& a, const Summary& b) {
          return Summary(std::min(get<0>(a), get<0>(b)), std::max(get<1>(a), get<1>(b)),
                         get<2>(a) + get<2>(b), get<3>(a) + get<3>(b));
        })
        .map_values([](const Summary& s) {
          return std::tuple(get<0>(s), get<2>(s).divided_by(get<3>(s)), get<1>(s));
        })
        .write("station", "min", "mean", "max");
  });
}
