#pragma once

// The whole public API.

#include <quern/aggregates.h>
#include <quern/execute.h>
#include <quern/html.h>
#include <quern/job.h>
#include <quern/ngrams.h>
#include <quern/pattern.h>
#include <quern/words.h>
