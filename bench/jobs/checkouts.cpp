// Nested JSON: the checkouts from each country, and their value.
#include <quern/quern.h>

using Checkout = std::pair<quern::Str, quern::Decimal>;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.json_lines<Checkout>(job.inputs(), {"user.address.country", "cart.total"})
        .pairs()
        .aggregate(quern::count(), quern::sum())
        .write("country", "checkouts", "value");
  });
}
