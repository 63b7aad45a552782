#pragma once

#include "exec/planner.h"
#include "hadoop/backend/protocol.h"
#include "runtime/progress.h"

// Gets a job's input and its program onto the cluster.

namespace quern {

// Answers the job function from local files and Hadoop's, and notes the answers in the manifest.
JobFiles recording_files(Channel& shim, const FolderFilter& filter, Manifest& manifest);

// Says where each document is. Local ones are uploaded, end to end, into one file.
std::vector<RemoteBytes> stage_documents(Channel& shim, const Plan& plan, const std::string& path,
                                         Progress& progress);

// Uploads a zip file of this program, its libraries and their loader, the manifest, and a script
// that starts the program with this process's arguments. Nodes then need nothing of ours.
void upload_bundle(Channel& shim, const Manifest& manifest, const std::string& path);

}  // namespace quern
