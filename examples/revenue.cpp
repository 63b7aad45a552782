// revenue ORDERS...   prints the revenue and the number of orders of each customer.
#include <quern/quern.h>

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.rows<std::pair<uint64_t, quern::Decimal>>(job.inputs(), {"customer", "price"})
        .pairs()
        .aggregate(quern::sum(), quern::count())
        .write("customer", "revenue", "orders");
  });
}
