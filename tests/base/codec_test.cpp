#include <gtest/gtest.h>
#include <quern/detail/operators.h>
#include <rapidcheck.h>

#include <cmath>

namespace quern::detail {
namespace {

template <typename K>
std::string key_bytes(const K& key) {
  std::string bytes(Codec<K>::bound(key) + PaddedStr::kPadding, '\0');
  bytes.resize(Codec<K>::template put<Form::last_key>(bytes.data(), key) - bytes.data());
  EXPECT_LE(bytes.size(), Codec<K>::bound(key));
  return bytes;
}

template <typename K>
K round_trip(const K& key) {
  const std::string bytes = key_bytes(key);
  const std::string padded = bytes + std::string(PaddedStr::kPadding, 'x');
  Scratch scratch;
  return decode_key<K>({padded.data(), bytes.size()}, scratch);
}

template <typename K>
void check_key(const K& a, const K& b) {
  RC_ASSERT((key_bytes(a) < key_bytes(b)) == (a < b));
  RC_ASSERT((key_bytes(Descending{a}) < key_bytes(Descending{b})) == (b < a));
  RC_ASSERT(round_trip(a) == a);
  RC_ASSERT(round_trip(Descending{a}).value == a);
  RC_ASSERT(decode_unpadded<K>(encoded(a)) == a);
}

// Few distinct bytes, so that escapes, prefixes and ties are common.
std::string awkward_string() {
  return *rc::gen::resize(4, rc::gen::container<std::string>(rc::gen::element<char>(0, 1, 2, -1)));
}

TEST(Codec, NumbersKeepTheirOrder) {
  EXPECT_TRUE(rc::check([](uint64_t a, uint64_t b) { check_key(a, b); }));
  EXPECT_TRUE(rc::check([](int64_t a, int64_t b) { check_key(a, b); }));
  EXPECT_TRUE(rc::check([](double a, double b) { check_key(a, b); }));
}

TEST(Codec, NumbersKeepTheirOrderWhereTheirSizeChanges) {
  for (const int64_t edge : {INT64_MIN, -65'537L, -257L, -249L, -1L, 247L, 255L, INT64_MAX - 1}) {
    EXPECT_LT(key_bytes(edge), key_bytes(edge + 1));
    EXPECT_EQ(round_trip(edge), edge);
    EXPECT_EQ(decode_unpadded<int64_t>(encoded(edge)), edge);
  }
  EXPECT_EQ(round_trip(UINT64_MAX), UINT64_MAX);
}

TEST(Codec, TuplesSortPartByPart) {
  EXPECT_TRUE(rc::check([] {
    const auto make = [] {
      return std::tuple(awkward_string(), *rc::gen::inRange(-2, 2), awkward_string());
    };
    check_key(make(), make());
  }));
}

TEST(Codec, EqualFractionsAreOneKey) {
  EXPECT_EQ(key_bytes(0.0), key_bytes(-0.0));
  EXPECT_EQ(key_bytes(std::nan("1")), key_bytes(-std::nan("2")));
  EXPECT_LT(key_bytes(HUGE_VAL), key_bytes(std::nan("")));
}

TEST(Codec, ListsComeBack) {
  using List = std::vector<std::pair<std::string, int>>;
  const List list{{"a", -1}, {std::string(300, '\0'), 1 << 30}};
  EXPECT_EQ(decode_unpadded<List>(encoded(list)), list);
}

}  // namespace
}  // namespace quern::detail
