#include "shuffle/key_census.h"

#include <algorithm>
#include <utility>

#include "base/units.h"

namespace quern {
namespace {

constexpr size_t kKeysKept = 1024;
constexpr size_t kLongestSampledKey = kKiB;
// After so many records every second key is taken, then every third, and so on.
constexpr uint64_t kRecordsPerThinning = 32'768;

void keep_commonest(KeySample& sample) {
  std::ranges::sort(sample.keys, [](const KeyCount& a, const KeyCount& b) {
    return std::tie(b.records, a.key) < std::tie(a.records, b.key);
  });
  if (sample.keys.size() <= kKeysKept) return;
  sample.keys.resize(kKeysKept);
  sample.is_exact = false;
}

}  // namespace

void KeyCensus::add(const KeySample& sample) {
  const std::lock_guard lock(mutex_);
  total_.records += sample.records;
  total_.is_exact &= sample.is_exact;
  std::vector<KeyCount> both = std::exchange(total_.keys, {});
  both.insert(both.end(), sample.keys.begin(), sample.keys.end());
  std::ranges::sort(both, {}, &KeyCount::key);
  for (KeyCount& count : both) {
    if (total_.keys.empty() || total_.keys.back().key != count.key) {
      total_.keys.push_back({std::move(count.key)});
    }
    total_.keys.back().records += count.records;
    total_.keys.back().sightings += count.sightings;
  }
  keep_commonest(total_);
}

KeySample KeyCensus::total() const {
  const std::lock_guard lock(mutex_);
  return total_;
}

size_t KeySampler::take(Str key) {
  const uint64_t stride = sample_.records / kRecordsPerThinning + 1;
  sample_.is_exact &= stride == 1 && key.size() <= kLongestSampledKey;
  if (sample_.keys.size() == 4 * kKeysKept) {
    keep_commonest(sample_);
    places_.clear();
    for (const KeyCount& count : sample_.keys) places_.emplace(count.key, places_.size());
  }
  if (key.size() <= kLongestSampledKey) {
    const auto [place, is_new] = places_.emplace(key, sample_.keys.size());
    if (is_new) sample_.keys.push_back({place->first});
    sample_.keys[place->second].records += stride;
    ++sample_.keys[place->second].sightings;
  }
  return 1 + random_() % (2 * stride - 1);  // so that keys that come in a cycle are not missed
}

void KeySampler::finish() {
  census_.add(std::exchange(sample_, {}));
  places_.clear();
}

}  // namespace quern
