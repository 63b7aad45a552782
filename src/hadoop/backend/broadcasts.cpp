#include "hadoop/backend/broadcasts.h"

#include "hadoop/backend/run_stream.h"

namespace quern {

std::unique_ptr<detail::BroadcastTable> load_broadcast(Channel& shim, const Plan& plan,
                                                       const StoredBroadcast& stored,
                                                       Workspace& workspace) {
  const Stage& stage = plan.stages[stored.stage];
  Shuffle shuffle(stage.spec, workspace);
  for (const RemoteBytes& file : stored.runs) {
    const auto stream = open_remote(shim, file);
    while (auto tagged = read_run(*stream)) shuffle.add(std::move(tagged->run));
  }
  shuffle.finish(1);
  return std::make_unique<detail::BroadcastTable>(*stage.broadcast, shuffle);
}

}  // namespace quern
