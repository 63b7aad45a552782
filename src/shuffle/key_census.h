#pragma once

#include <functional>
#include <mutex>
#include <random>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "shuffle/spec.h"

// Finds the commonest keys of a shuffle, for a report, in little time and memory.

namespace quern {

struct KeyCount {
  std::string key;
  uint64_t records = 0;
  uint64_t sightings = 0;  // in the sample
};

struct KeySample {
  uint64_t records = 0;
  bool is_exact = true;
  std::vector<KeyCount> keys;  // the commonest first
};

// The sum of the samples of all tasks. Thread-safe.
class KeyCensus {
 public:
  void add(const KeySample& sample);
  KeySample total() const;

 private:
  mutable std::mutex mutex_;
  KeySample total_;
};

// For one thread. It takes every key at first, and ever fewer as more come. Keys of over 1 KiB are
// passed over.
class KeySampler {
 public:
  explicit KeySampler(KeyCensus& census) : census_(census) {}

  // For records, or anything else of which `key_of` gives the key.
  template <typename Item, typename KeyOf = decltype(&Record::key)>
  void add(std::span<const Item> items, KeyOf key_of = &Record::key) {
    sample_.records += items.size();
    while (next_ < items.size()) next_ += take(std::invoke(key_of, items[next_]));
    next_ -= items.size();
  }

  void finish();

 private:
  // Returns how far away the next key to take is.
  size_t take(Str key);

  KeyCensus& census_;
  KeySample sample_;
  std::unordered_map<std::string, size_t> places_;  // in the sample's keys
  size_t next_ = 0;
  std::minstd_rand random_;
};

}  // namespace quern
