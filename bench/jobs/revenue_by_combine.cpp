// examples/revenue.cpp, with untyped rows and a sum of pairs.
#include <quern/quern.h>

using quern::Decimal;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows(job.inputs(), {"customer", "price"})
        .map<quern::Str, std::pair<Decimal, uint64_t>>([](const quern::Row& row, auto& emit) {
          if (const auto price = row.number(1)) emit(row[0], {*price, 1});
        })
        .combine(quern::Sum{})
        .write("customer", "revenue", "orders");
  });
}
