# A front for CMake. `make help` lists the targets.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
# Public test files that are too large or not ours to ship. Tests that need them skip without them.
export QUERN_TEST_DATA ?= $(abspath ../shared/data)

configure = cmake -S . -B $(BUILD) -G Ninja -DQUERN_TESTS=$(1) $(CMAKE_FLAGS) >/dev/null
build_jar = cmake --build $(BUILD) -j $(JOBS) --target quern_jar
as_owner_of_prefix = $(shell { mkdir -p $(DESTDIR)$(PREFIX) && test -w $(DESTDIR)$(PREFIX); } 2>/dev/null || echo sudo)

.PHONY: all programs jar install package writeup dist demo test test-sanitized test-races test-browser \
  test-hadoop test-full fuzz lint bench clean help

all: programs ## build build/quern, the examples and, with JDK 25 and Maven 3.10, build/build.jar
	@if scripts/check-tools jdk maven 2>/dev/null; then $(build_jar); fi

programs:
	@scripts/install-packages build
	$(call configure,OFF)
	cmake --build $(BUILD) -j $(JOBS)

# The tools are checked before the programs are built, which takes minutes.
jar:
	@scripts/install-packages build hadoop
	$(MAKE) --no-print-directory programs
	$(build_jar)

install: jar ## install into PREFIX, by default /usr/local; it uses sudo if it has to
	$(as_owner_of_prefix) env DESTDIR=$(DESTDIR) cmake --install $(BUILD) --prefix $(abspath $(PREFIX))

package: jar ## make build/quern_VERSION_ARCHITECTURE.deb
	@scripts/install-packages package
	cd $(BUILD) && cpack

writeup: ## render docs/jobs.md as answers.html and answers.pdf
	@scripts/install-packages writeup
	scripts/writeup

dist: jar writeup ## pack the sources, build.jar, the write-up and sample output
	@scripts/dist $(BUILD)

demo: programs ## run a few jobs on text that is at hand
	@scripts/demo $(BUILD)/quern

test: ## build and run the tests
	@scripts/install-packages build test
	$(call configure,ON)
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error
	python3 -B tests/examples/answers.py $(BUILD)
	python3 -B tests/manual.py $(BUILD)

test-browser: programs ## open reports in headless Chromium
	@scripts/install-packages browser
	python3 -B tests/report/browser.py $(BUILD)

test-sanitized: ## run the tests under ASan and UBSan
	@scripts/install-packages build test clang
	scripts/configure-sanitized $(BUILD)/address address,undefined
	cmake --build $(BUILD)/address -j $(JOBS)
	ctest --test-dir $(BUILD)/address -j $(JOBS) --output-on-failure --no-tests=error

# TSan cannot follow the way that streaming jobs start their scripts.
test-races: export TSAN_OPTIONS = suppressions=$(CURDIR)/tests/support/tsan_suppressions.txt
test-races: ## run the engine's tests under TSan
	@scripts/install-packages build test clang
	scripts/configure-sanitized $(BUILD)/thread thread
	cmake --build $(BUILD)/thread -j $(JOBS)
	ctest --test-dir $(BUILD)/thread -j $(JOBS) --output-on-failure --no-tests=error \
	  -R '^(Budget|Reports|Dataflow|ClickRate|Check|LongLines|Output|Bzip2)|Oracle' -E StreamingJobs

fuzz: ## fuzz each parser for ten minutes
	@scripts/install-packages build test clang
	scripts/fuzz $(BUILD) 600

test-hadoop: ## run every job on a temporary Hadoop cluster
	@scripts/install-packages build test hadoop
	$(call configure,ON)
	cmake --build $(BUILD) -j $(JOBS)
	$(build_jar)
	tests/hadoop/backend/jobs.sh $(BUILD)

test-full: export QUERN_RANDOM_JOBS = 200
test-full: test-browser test test-races test-hadoop ## also run the slow checks: large inputs, other processors, installing
	@scripts/install-packages portable install-test
	tests/portable.sh $(BUILD)
	python3 -B tests/manual.py $(BUILD) --on-hadoop
	tests/hadoop/backend/operations.sh $(BUILD)
	tests/memory.sh $(BUILD)
	tests/hadoop/streaming/real_jobs.sh $(BUILD)
	tests/large_crawl.sh $(BUILD)
	bench/run --quern-build $(BUILD) --page-agreement
	tests/hadoop/cluster/lifecycle.sh $(BUILD)
	tests/hadoop/cluster/several_hosts.sh $(BUILD)
	tests/install.sh $(BUILD)

lint: ## check the format and run the linters
	@scripts/install-packages build test lint
	$(call configure,ON)
	scripts/lint $(BUILD)

bench: jar ## time quern beside its peers; BENCH_FLAGS=--help lists the options
	@scripts/install-packages bench
	cmake --build $(BUILD) -j $(JOBS) --target bench_jobs
	bench/run --quern-build $(BUILD) $(BENCH_FLAGS)

clean: ## remove all that was built or downloaded
	rm -rf $(BUILD) answers.html answers.pdf

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 16
