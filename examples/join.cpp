// join CUSTOMERS ORDERS...   prints the revenue and the number of orders of each country.
#include <quern/quern.h>

using quern::Decimal, quern::Str;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const std::string path = job.argument("CUSTOMERS", "Rows with an id and a country");
    const auto countries = job.rows<std::pair<uint64_t, Str>>({path}, {"id", "country"}).pairs();
    job.rows<std::pair<uint64_t, Decimal>>(job.inputs(), {"customer", "price"})
        .pairs()
        .join(countries)
        .map<Str, Decimal>(
            [](uint64_t, auto order, auto& emit) { emit(order.second, order.first); })
        .aggregate(quern::sum(), quern::count())
        .write("country", "revenue", "orders");
  });
}
