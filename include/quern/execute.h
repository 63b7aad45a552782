#pragma once

#include <quern/job.h>
#include <quern/options.h>

// Runs a job inside a program, such as a test or a server.

namespace quern {

using Counters = std::map<std::string, uint64_t>;

// Of a job that calls `write`. The rows are here only if the options send them nowhere else.
struct Result {
  std::vector<Cells> rows;
  std::map<std::string, std::vector<Cells>> named_rows;  // from write_to
  Counters counters;
};

// Of a job that returns its pairs. They are in the order that `write` would give.
template <typename K, typename V>
struct PairResult {
  std::vector<std::pair<K, V>> pairs;
  Counters counters;
};

namespace detail {

// The type that holds a T without borrowing. Both have the same encoding.
template <typename T>
struct Owning {
  static_assert(!kBorrows<T>,
                "the result outlives the run: give this struct a std::string, not a Str");
  using Type = T;
};
template <>
struct Owning<Str> {
  using Type = std::string;
};
template <>
struct Owning<Raw> : Owning<Str> {};
template <template <typename...> class Holder, typename... Parts>
  requires Tuple<Holder<Parts...>> || Optional<Holder<Parts...>> ||
           kIsA<Holder<Parts...>, Descending>
struct Owning<Holder<Parts...>> {
  using Type = Holder<typename Owning<Parts>::Type...>;
};
template <typename T>
struct Owning<std::vector<T>> {
  using Type = std::vector<typename Owning<T>::Type>;
};
template <typename T, size_t kSize>
struct Owning<std::array<T, kSize>> {
  using Type = std::array<typename Owning<T>::Type, kSize>;
};

template <typename T>
inline constexpr bool kIsPairs = false;
template <typename K, typename V>
inline constexpr bool kIsPairs<Pairs<K, V>> = true;

struct Execution {
  // `records` is null unless the job's result is to go there.
  static Result run(const JobFunction& job, const Options& options, BatchSink* records);

  template <typename K, typename V>
  static auto collect(const std::function<Pairs<K, V>(Job&)>& job, const Options& options) {
    using OwnKey = Owning<K>::Type;
    using OwnValue = Owning<V>::Type;
    struct Collector : BatchSink {
      void push(Batch batch) override {
        for (const Record& record : batch) {
          result.pairs.emplace_back(decode_key<OwnKey>(record.key(), scratch),
                                    decode_value<OwnValue>(record.value()));
        }
      }
      PairResult<OwnKey, OwnValue> result;
      Scratch scratch;
    } collector;
    collector.result.counters =
        run([&](Job& setup) { job(setup).flow_.write({}, {}); }, options, &collector).counters;
    return std::move(collector.result);
  }
};

}  // namespace detail

// Runs the job on this machine, and throws an Error if it fails. It installs no signal handler,
// prints nothing and shares nothing with another call, so any number may run at once.
inline Result execute(std::invocable<Job&> auto job, const Options& options = {})
  requires std::is_void_v<decltype(job(std::declval<Job&>()))>
{
  return detail::Execution::run(std::ref(job), options, nullptr);
}

// The same for a job that returns Pairs. Each Str in them becomes a std::string.
template <std::invocable<Job&> Function>
  requires detail::kIsPairs<std::remove_cv_t<std::invoke_result_t<Function&, Job&>>>
auto execute(Function job, const Options& options = {}) {
  return detail::Execution::collect(std::function([&](Job& setup) { return job(setup); }), options);
}

}  // namespace quern
