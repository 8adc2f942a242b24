# `make` builds build/irtx. All that is generated goes under $(BUILD). docs/building.md has the other targets, and
# docs/architecture.md those for testing.
BUILD ?= build
CFLAGS ?= -O2
RE2C ?= re2c
LEMON ?= lemon
PREFIX ?= /usr/local
# linux, windows, or bsd, which is for macOS too. The compiler says which it builds for.
MACHINE := $(shell $(CC) -dumpmachine 2> /dev/null || uname -s | tr A-Z a-z)
SYSTEM := $(if $(findstring linux,$(MACHINE)),linux,$(if $(findstring mingw,$(MACHINE))$(findstring windows,$(MACHINE)),windows,bsd))
THREADS ?= $(if $(filter windows,$(SYSTEM)),0,1)
VERSION := $(shell sed -n 's/.*IRTX_VERSION "\(.*\)"/\1/p' api/irtx.h)

# What the sources need, whatever CFLAGS says.
IRTX_FLAGS := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -Wall -Wextra
# Nothing unwinds through the program, and the tables would be a tenth of it. With -g, a debugger has its own.
# On Windows, longjmp() needs them.
IRTX_FLAGS += $(if $(filter windows,$(SYSTEM)),,-fno-asynchronous-unwind-tables)
ifeq ($(THREADS),1)
IRTX_FLAGS += -DIRTX_THREADS -pthread
endif

sources_in = $(sort $(wildcard $(1:=/*.c) $(1:=/*/*.c)))
FOLDERS := support lexer ir parser printer passes api driver
GENERATED := $(BUILD)/generated/lexer.c $(BUILD)/generated/grammar.c
CORE_SOURCES := $(call sources_in,$(filter-out api driver,$(FOLDERS)))
LIBRARY_SOURCES := $(call sources_in,api)
# The library has PLAIN_SYSTEM where the program has the files of its system.
PLAIN_SYSTEM := support/stdio_input.c support/system.c
WINDOWS_SOURCES := support/stdio_input.c driver/system/windows.c
POSIX_SOURCES := $(sort $(wildcard driver/system/posix*.c driver/reduce/*.c))
DRIVER_SOURCES := $(filter-out driver/system/% $(POSIX_SOURCES),$(call sources_in,driver))
PROGRAM_SOURCES := $(DRIVER_SOURCES) $(if $(filter windows,$(SYSTEM)),$(WINDOWS_SOURCES),$(POSIX_SOURCES) driver/system/$(SYSTEM).c)
HEADERS := $(foreach kind,h def,$(wildcard $(FOLDERS:=/*.$(kind)) $(FOLDERS:=/*/*.$(kind))))
CORE_OBJECTS := $(CORE_SOURCES:%.c=$(BUILD)/%.o) $(GENERATED:.c=.o)
PROGRAM_OBJECTS := $(PROGRAM_SOURCES:%.c=$(BUILD)/%.o)

.DELETE_ON_ERROR:
.PHONY: all demo clean install uninstall dist core-tests api-tests test test-sanitized bench fuzz lint deps test-deps lint-deps

all: $(BUILD)/irtx

# ---- Building

# Reading, verifying and printing any module runs code in these files. The system maps a program 64 KiB at a time as it
# runs, so it starts sooner if they are linked side by side. Nothing else depends on this list.
in_folder = $(patsubst %,$(BUILD)/$(1)/%.o,$(2))
LINKED_FIRST := $(call in_folder,driver,command main options transform) \
    $(call in_folder,driver/system,$(SYSTEM) posix posix_output posix_signals) \
    $(call in_folder,support,context hash interner log output printable read_file tasks vector) \
    $(call in_folder,generated,grammar lexer) $(call in_folder,lexer,names stream) $(call in_folder,passes,pipeline) \
    $(call in_folder,parser,attributes errors expressions globals instructions keywords locals metadata numbers parse \
        recovery shortcuts text_forms types values) \
    $(call in_folder,printer,attributes functions instructions metadata module printer values) \
    $(call in_folder,ir/verify,attachments attributes body constants debug_info global_properties globals intrinsics \
        literals module named_metadata needed_attributes nodes operands parallel string_attributes types use_lists \
        versions) \
    $(call in_folder,ir,dialect/constructs target/layout_string target/triple attribute_requirements attribute_sets \
        attributes constants flow globals instructions metadata module operands place shares spelling types intrinsics)

$(BUILD)/irtx: $(filter-out $(PLAIN_SYSTEM:%.c=$(BUILD)/%.o),$(CORE_OBJECTS)) $(PROGRAM_OBJECTS)
	$(CC) $(IRTX_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter $^,$(LINKED_FIRST)) $(filter-out $(LINKED_FIRST),$^)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(IRTX_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(CC) $(IRTX_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

ifneq ($(wildcard generated/grammar.c),)
# The tarball ships what re2c and Lemon make.
$(GENERATED): $(BUILD)/%: %
	@mkdir -p $(@D)
	cp $< $@
else
$(BUILD)/generated/lexer.c: lexer/lexer.re
	@mkdir -p $(@D)
	$(RE2C) -W -b --no-generation-date -o $@ $<

# Lemon fails if the grammar has a conflict; grammar.out then shows where.
$(BUILD)/generated/grammar.c: parser/grammar.y parser/engine.tpl
	@mkdir -p $(@D)
	$(LEMON) -Tparser/engine.tpl -d$(@D) $<
endif

$(BUILD)/irtx.c: driver/amalgamate.awk $(CORE_SOURCES) $(GENERATED) $(call sources_in,api driver) $(HEADERS)
	@echo "awk -f $< ... > $@"
	@awk -f $< $(filter-out $(PLAIN_SYSTEM),$(CORE_SOURCES)) $(GENERATED) api/irtx.h \
	    '#ifdef IRTX_LIBRARY' $(PLAIN_SYSTEM) $(LIBRARY_SOURCES) '#else' $(DRIVER_SOURCES) \
	        '#ifdef _WIN32' $(WINDOWS_SOURCES) '#else' $(POSIX_SOURCES) \
	            '#ifdef __linux__' driver/system/linux.c '#else' driver/system/bsd.c '#endif' \
	        '#endif' \
	    '#endif' > $@

# From the single file, in which all but the names of irtx.h are static.
$(BUILD)/libirtx.o: $(BUILD)/irtx.c
	$(CC) -std=c11 -fPIC -DIRTX_LIBRARY $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/libirtx.a: $(BUILD)/libirtx.o
	$(AR) rcs $@ $<

# ABI changes only if a program that was compiled against an earlier irtx.h would break.
ABI := 0
LIBRARY_TARGET := $(shell $(CC) -dumpmachine 2> /dev/null)
ifneq ($(findstring apple,$(LIBRARY_TARGET))$(findstring macos,$(LIBRARY_TARGET)),)
SHARED := libirtx.$(ABI).dylib
SHARED_LINK := libirtx.dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SHARED)
else ifeq ($(findstring mingw,$(LIBRARY_TARGET))$(findstring windows,$(LIBRARY_TARGET)),)
SHARED := libirtx.so.$(ABI)
SHARED_LINK := libirtx.so
SHARED_FLAGS := -shared -Wl,-soname,$(SHARED) -Wl,--version-script,api/exports.map
endif

ifdef SHARED
$(BUILD)/$(SHARED): $(BUILD)/libirtx.o api/exports.map
	$(CC) $(CFLAGS) $(filter-out -static,$(LDFLAGS)) $(SHARED_FLAGS) -o $@ $<

$(BUILD)/$(SHARED_LINK): $(BUILD)/$(SHARED)
	ln -sf $(SHARED) $@
endif

demo: $(BUILD)/irtx
	cat docs/examples/demo.ll
	@echo
	$(BUILD)/irtx annotations docs/examples/demo.ll
	@echo
	$(BUILD)/irtx -passes='annotations,abi-rules<nacl>,flatten-gep' docs/examples/demo.ll

clean:
	rm -rf $(BUILD)

-include $(CORE_OBJECTS:.o=.d) $(PROGRAM_OBJECTS:.o=.d)

# ---- Shipping

ROOT = $(DESTDIR)$(PREFIX)
INSTALLED := bin/irtx lib/libirtx.a include/irtx.h lib/pkgconfig/irtx.pc share/man/man1/irtx.1 \
    share/bash-completion/completions/irtx $(addprefix lib/,$(SHARED) $(SHARED_LINK)) \
    lib/cmake/irtx/irtx-config.cmake lib/cmake/irtx/irtx-config-version.cmake
FILL_IN := sed 's/@VERSION@/$(VERSION)/; s/@SHARED@/$(SHARED)/'

install: $(BUILD)/irtx $(BUILD)/libirtx.a $(addprefix $(BUILD)/,$(SHARED))
	mkdir -p $(foreach file,$(INSTALLED),"$(ROOT)/$(dir $(file))")
	install -m 755 $(BUILD)/irtx "$(ROOT)/bin/irtx"
	install -m 644 $(BUILD)/libirtx.a "$(ROOT)/lib/libirtx.a"
	install -m 644 api/irtx.h "$(ROOT)/include/irtx.h"
	install -m 644 docs/irtx.1 "$(ROOT)/share/man/man1/irtx.1"
	install -m 644 driver/completion.bash "$(ROOT)/share/bash-completion/completions/irtx"
	{ echo "prefix=$(PREFIX)"; $(FILL_IN) api/irtx.pc.in; } > $(BUILD)/irtx.pc
	install -m 644 $(BUILD)/irtx.pc "$(ROOT)/lib/pkgconfig/irtx.pc"
	for file in irtx-config.cmake irtx-config-version.cmake; do \
	    $(FILL_IN) api/$$file.in > $(BUILD)/$$file && install -m 644 $(BUILD)/$$file "$(ROOT)/lib/cmake/irtx/$$file" || exit; \
	done
ifdef SHARED
	install -m 755 $(BUILD)/$(SHARED) "$(ROOT)/lib/$(SHARED)"
	ln -sf $(SHARED) "$(ROOT)/lib/$(SHARED_LINK)"
endif

uninstall:
	rm -f $(foreach file,$(INSTALLED),"$(ROOT)/$(file)")
	rmdir "$(ROOT)/lib/cmake/irtx" 2> /dev/null || true

DIST := irtx-$(VERSION)

dist: $(BUILD)/irtx.c
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)/generated
	cp -R Makefile README.md .clang-format .clang-tidy .flake8 $(FOLDERS) docs tests $(BUILD)/$(DIST)
	for file in $(notdir $(GENERATED)); do sed '/^#line /d' $(BUILD)/generated/$$file > $(BUILD)/$(DIST)/generated/$$file; done
	tar -C $(BUILD) --owner=0 --group=0 -czf $(BUILD)/$(DIST).tar.gz $(DIST)
	rm -rf $(BUILD)/$(DIST)

# ---- Checking

SANITIZED_LEVEL ?= -O1
SANITIZERS := $(SANITIZED_LEVEL) -g -fasynchronous-unwind-tables -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_CC ?= clang-14
FUZZ_FLAGS ?= -max_total_time=60

# The programs that the tests in tests/core and tests/dialect run.
CORE_TESTS := $(addprefix $(BUILD)/core-tests/,clone edit lent_memory merge read_only shortcuts versions)
CORE_TEST_OBJECTS := $(patsubst tests/core/Inputs/%.c,$(BUILD)/core-tests/%.o,$(call sources_in,tests/core/Inputs))

core-tests: $(CORE_TESTS)

$(CORE_TEST_OBJECTS): $(BUILD)/core-tests/%.o: tests/core/Inputs/%.c
	@mkdir -p $(@D)
	$(CC) $(IRTX_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(CORE_TESTS): %: %.o $(BUILD)/core-tests/harness.o $(CORE_OBJECTS)
	$(CC) $(IRTX_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/core-tests/edit: $(filter $(BUILD)/core-tests/edits/%,$(CORE_TEST_OBJECTS))

-include $(CORE_TEST_OBJECTS:.o=.d)

# The programs that the tests in tests/api run, the manual's examples among them. They see only irtx.h.
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o)
API_TESTS := $(addprefix $(BUILD)/api-tests/,call_graph count_blocks divide \
    $(basename $(notdir $(wildcard tests/api/Inputs/*.c))))

api-tests: $(API_TESTS)

$(BUILD)/api-tests/%.o: tests/api/Inputs/%.c
	@mkdir -p $(@D)
	$(CC) $(IRTX_FLAGS) -Iapi $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/api-tests/%.o: docs/examples/%.c
	@mkdir -p $(@D)
	$(CC) $(IRTX_FLAGS) -Iapi $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(API_TESTS): %: %.o $(LIBRARY_OBJECTS) $(CORE_OBJECTS)
	$(CC) $(IRTX_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/api-tests/random_edits: $(BUILD)/tests/fuzz/edits.o

-include $(LIBRARY_OBJECTS:.o=.d) $(API_TESTS:=.d)

test: $(BUILD)/irtx core-tests api-tests
	tests/run $(BUILD) $(TESTS)

test-sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZERS)' test

bench: $(BUILD)/irtx
	tests/bench/run $(BUILD) $(SECTIONS)

FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(call sources_in,tests/fuzz)) \
    $(patsubst %,$(BUILD)/driver/%.o,annotations command graph options response_files symbols)

$(BUILD)/fuzzer: $(CORE_OBJECTS) $(LIBRARY_OBJECTS) $(FUZZ_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -Wl,--wrap=open_for_reading -o $@ $^

-include $(FUZZ_OBJECTS:.o=.d)

# FUZZ_SEEDS names more folders of modules to start from.
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) CFLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	tests/fuzz/prepare $(BUILD)/fuzz
	$(BUILD)/fuzz/fuzzer $(FUZZ_FLAGS) -max_len=4096 -timeout=10 -dict=$(BUILD)/fuzz/words.dict \
	    -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus $(FUZZ_SEEDS)

ALL_FILES := $(shell find $(FOLDERS) docs tests $(wildcard .ci) -type f)
scripts_for = $(shell awk 'FNR == 1 && /^.!.*[ \/]$(1)$$/ { print FILENAME }' $(ALL_FILES))

# clang-tidy takes most of the time, so each file is a job.
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(ALL_FILES)))
TIDY_FLAGS = $(IRTX_FLAGS) -Iapi
tidy/driver/system/windows.c: TIDY_FLAGS = --target=x86_64-w64-mingw32 -std=c11 -I.
tidy/driver/system/wasi/setjmp.c: TIDY_FLAGS = --target=wasm32-wasi -mexception-handling
.PHONY: lint-text lint-with-gcc lint-with-clang-22 $(TIDY_TARGETS)

lint:
	@$(MAKE) -s $(if $(filter -j%,$(MAKEFLAGS)),,-j2) lint-text lint-with-gcc lint-with-clang-22 $(TIDY_TARGETS)

lint-text:
	clang-format-14 --dry-run -Werror $(filter %.c %.h %.cpp,$(ALL_FILES))
	flake8 $(sort $(filter %.py,$(ALL_FILES)) $(call scripts_for,python3))
	shellcheck $(sort $(filter %.sh %.bash,$(ALL_FILES)) $(call scripts_for,(ba)?sh))

lint-with-gcc lint-with-clang-22: lint-with-%: $(GENERATED)
	$* $(IRTX_FLAGS) -Werror -fsyntax-only $(CORE_SOURCES) $(GENERATED) $(LIBRARY_SOURCES) \
	    $(sort $(PROGRAM_SOURCES) driver/system/bsd.c)

$(TIDY_TARGETS): tidy/%:
	clang-tidy-14 --quiet $* -- $(TIDY_FLAGS) -w

# ---- Packages, on Debian and Ubuntu

BUILD_PACKAGES := gcc libc6-dev re2c lemon
TEST_PACKAGES := python3 g++ gdb git time pkg-config cmake man-db graphviz tcc musl-tools csmith libcsmith-dev rustc qemu-user \
    $(foreach version,14 16 19 22,llvm-$(version) clang-$(version)) llvm-14-tools llvm-22-tools libclang-rt-14-dev \
    gcc-i686-linux-gnu gcc-arm-linux-gnueabihf gcc-arm-linux-gnueabi gcc-aarch64-linux-gnu \
    libc6-dev-i386-cross libc6-dev-armhf-cross libc6-dev-armel-cross libc6-dev-arm64-cross \
    gcc-riscv64-linux-gnu libc6-dev-riscv64-cross gcc-mingw-w64-x86-64 wine wine64 lld-14 lld-22 nodejs \
    wasi-libc libclang-rt-22-dev-wasm32
LINT_PACKAGES := clang-format-14 clang-tidy-14 clang-22 flake8 shellcheck gcc-mingw-w64-x86-64

APT_GET = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get

# Installs those that are missing, and names any that this release of the system does not have.
define install_packages
	@missing=$$(for name in $(1); do dpkg -s $$name 2>&1 | grep -q '^Status: install ok' || echo $$name; done); \
	[ -z "$$missing" ] || { $(APT_GET) update && $(APT_GET) install -y --no-install-recommends $$(for name in $$missing; do \
	    if apt-cache show $$name 2>&1 | grep -q '^Filename:'; then echo $$name; else echo "no package $$name here" >&2; fi; \
	done); }
endef

deps:
	$(call install_packages,$(BUILD_PACKAGES))

test-deps:
	$(call install_packages,$(BUILD_PACKAGES) $(TEST_PACKAGES))

lint-deps:
	$(call install_packages,$(BUILD_PACKAGES) $(LINT_PACKAGES))

# `make -j deps demo` must install before it builds.
ifneq ($(filter %deps,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
