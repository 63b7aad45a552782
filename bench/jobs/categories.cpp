// A skewed join: the units sold in each category, where a few products have most sales.
#include <quern/quern.h>

using quern::Str;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const std::string path = job.argument("PRODUCTS", "Rows with a code and a category");
    const auto categories = job.rows<std::pair<Str, Str>>({path}, {"code", "category"}).pairs();
    job.rows<std::pair<Str, uint64_t>>(job.inputs(), {"product", "units"})
        .pairs()
        .join(categories)
        .map<Str, uint64_t>(
            [](Str /*product*/, auto sale, auto& emit) { emit(sale.second, sale.first); })
        .combine(quern::Sum{})
        .write("category", "units");
  });
}
