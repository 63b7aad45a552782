#include "hadoop/backend/delivery.h"

#include <format>
#include <map>

#include "base/fail.h"
#include "hadoop/backend/protocol.h"
#include "output/destination.h"
#include "output/result_folder.h"

namespace quern {
namespace {

// The first `count` parts, in order. A committer may have added to their names.
std::vector<RemoteEntry> find_parts(Channel& shim, const std::string& folder, size_t count) {
  std::map<std::string, RemoteEntry> found;
  for (const RemoteEntry& entry : list_remote(shim, folder)) {
    found.emplace(entry.name().substr(0, part_name(0).size()), entry);
  }
  std::vector<RemoteEntry> parts;
  for (size_t part = 0; part < count; ++part) {
    if (!found.contains(part_name(part))) fail("{}/{} has vanished", folder, part_name(part));
    parts.push_back(found.at(part_name(part)));
  }
  return parts;
}

class Fetch : public Delivery {
 public:
  Fetch(Channel& shim, const Plan& plan, const Settings& settings, Progress& progress)
      : shim_(shim), destination_(open_destination(plan, settings)), progress_(progress) {}

  std::string job_folder(const Output& /*output*/) const override { return {}; }

  void deliver(std::span<const Parts> results) override {
    if (destination_->may_reach_terminal()) progress_.hide();
    progress_.begin("fetching", 0);
    for (const auto& [output, folder, written, wanted] : results) {
      destination_->begin(output);
      const std::vector<RemoteEntry> parts = find_parts(shim_, folder, written);
      for (size_t part = 0; part < written; ++part) {
        for_each_piece(*open_remote(shim_, parts[part].bytes()), [&](Str bytes) {
          destination_->write(part, bytes);
          progress_.advance(bytes.size());
        });
      }
      destination_->end(wanted);
    }
    destination_->commit();
  }

 private:
  Channel& shim_;
  std::unique_ptr<Destination> destination_;
  Progress& progress_;
};

// The job writes beside the destination, since a rename cannot leave its file system.
class InPlace : public Delivery {
 public:
  InPlace(Driver& driver, const Settings& settings, const std::string& run_id)
      : shim_(driver.channel()), destination_(settings.output), overwrite_(settings.overwrite) {
    check_destination();
    draft_ = driver.make_scratch(std::format("{}/../.{}", destination_, run_id));
  }

  std::string job_folder(const Output& output) const override {
    return output.name.empty() ? result() : result() + '/' + output.name;
  }

  void deliver(std::span<const Parts> results) override {
    for (const auto& [output, folder, written, wanted] : results) {
      shim_.ask({"delete", folder + std::string(kTaskFolder)});
      if (!output.name.empty()) shim_.ask({"delete", folder + "/_SUCCESS"});
      for (size_t part = written; part < wanted; ++part) {
        RemoteWriter(shim_, folder + '/' + part_name(part)).close();
      }
    }
    if (!results.front().output.name.empty()) RemoteWriter(shim_, result() + "/_SUCCESS").close();
    shim_.ask({check_destination() ? "replace" : "rename", result(), destination_});
  }

 private:
  std::string result() const { return draft_ + "/result"; }

  // Returns whether there is a result to replace.
  bool check_destination() const {
    shim_.ask({"recover", destination_});
    const auto found = remote_status(shim_, destination_);
    if (!found) return false;
    check_replaceable(destination_, overwrite_, found->is_folder, [&](const std::string& folder) {
      std::vector<std::string> names;
      for (const RemoteEntry& entry : list_remote(shim_, folder)) {
        names.push_back(entry.name() + (entry.is_folder ? "/" : ""));
      }
      return names;
    });
    return true;
  }

  Channel& shim_;
  std::string destination_;
  bool overwrite_;
  std::string draft_;
};

}  // namespace

std::unique_ptr<Delivery> prepare_delivery(Driver& driver, const Plan& plan,
                                           const Settings& settings, const std::string& run_id,
                                           Progress& progress) {
  if (is_remote(settings.output)) return std::make_unique<InPlace>(driver, settings, run_id);
  return std::make_unique<Fetch>(driver.channel(), plan, settings, progress);
}

}  // namespace quern
