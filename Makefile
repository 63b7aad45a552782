# A front for CMake. `make help` lists the targets.

BUILD ?= build
JOBS ?= $(shell nproc)
# Public test files that are too large or not ours to ship. Tests that need them skip without them.
export QUERN_TEST_DATA ?= $(abspath ../shared/data)

configure = cmake -S . -B $(BUILD) -G Ninja -DQUERN_TESTS=$(1) $(CMAKE_FLAGS) >/dev/null

.PHONY: all programs demo test test-sanitized test-hadoop test-full fuzz lint bench clean help

all: programs ## build build/quern, the examples and, with a JDK and Maven, build/build.jar
	@if command -v javac >/dev/null && command -v mvn >/dev/null; then $(MAKE) -s $(BUILD)/build.jar; fi

programs:
	@scripts/install-packages build
	$(call configure,OFF)
	cmake --build $(BUILD) -j $(JOBS)

$(BUILD)/java/shim.jar: java/pom.xml $(shell find java/src -name '*.java')
	mvn -q -B -f java/pom.xml -Dquern.build=$(abspath $(BUILD))/java package
	@touch $@

$(BUILD)/build.jar: $(BUILD)/java/shim.jar $(BUILD)/quern
	scripts/pack-jar $(BUILD)

$(BUILD)/quern:
	@$(MAKE) programs

demo: programs ## run a few jobs on text that is at hand
	@scripts/demo $(BUILD)/quern

test: ## build and run the tests
	@scripts/install-packages build test
	$(call configure,ON)
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error

test-sanitized: ## run the tests under ASan and UBSan, and the engine's under TSan
	@scripts/install-packages build test clang
	scripts/configure-sanitized $(BUILD)/address address,undefined
	cmake --build $(BUILD)/address -j $(JOBS)
	ctest --test-dir $(BUILD)/address -j $(JOBS) --output-on-failure --no-tests=error
	scripts/configure-sanitized $(BUILD)/thread thread
	cmake --build $(BUILD)/thread -j $(JOBS)
	ctest --test-dir $(BUILD)/thread -j $(JOBS) --output-on-failure --no-tests=error \
	  -R '^(Budget|Dataflow|ClickRate|Check|LongLines|Output|Bzip2)|Oracle'

fuzz: ## fuzz each parser for ten minutes
	@scripts/install-packages build test clang
	scripts/fuzz $(BUILD) 600

test-hadoop: ## run every job on a temporary Hadoop cluster
	@scripts/install-packages build test hadoop
	$(call configure,ON)
	cmake --build $(BUILD) -j $(JOBS)
	@$(MAKE) -s $(BUILD)/build.jar
	tests/hadoop/jobs.sh $(BUILD)

test-full: export QUERN_RANDOM_JOBS = 200
test-full: test test-hadoop ## also run the slow checks: large inputs, and the cluster's own
	tests/memory.sh $(BUILD)
	tests/streaming/real_jobs.sh $(BUILD)
	tests/large_crawl.sh $(BUILD)
	bench/run --quern-build $(BUILD) --page-agreement
	tests/cluster/lifecycle.sh $(BUILD)
	tests/cluster/several_hosts.sh $(BUILD)

lint: ## check the format and run the linters
	@scripts/install-packages build test lint
	$(call configure,ON)
	scripts/lint $(BUILD)

bench: all ## time quern beside its peers; BENCH_FLAGS=--help lists the options
	@scripts/install-packages bench
	bench/run --quern-build $(BUILD) $(BENCH_FLAGS)

clean: ## remove all that was built or downloaded
	rm -rf $(BUILD)

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14
