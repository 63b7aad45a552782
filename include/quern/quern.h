#pragma once

// The whole public API.

#include <quern/job.h>
#include <quern/ngrams.h>
#include <quern/pattern.h>
#include <quern/words.h>
