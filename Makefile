# `make` builds build/irtx. All that is generated goes under $(BUILD).
BUILD ?= build
CFLAGS ?= -O2
RE2C ?= re2c
LEMON ?= lemon

# What the sources need, whatever CFLAGS says.
IRTX_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -I. -Wall -Wextra

FOLDERS := support lexer ir parser printer passes driver
SOURCES := $(sort $(wildcard $(FOLDERS:=/*.c) $(FOLDERS:=/*/*.c)))
GENERATED := $(BUILD)/generated/lexer.c $(BUILD)/generated/grammar.c
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED:.c=.o)

.DELETE_ON_ERROR:
.PHONY: all test clean

all: $(BUILD)/irtx

$(BUILD)/irtx: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(IRTX_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(CC) $(IRTX_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/lexer.c: lexer/lexer.re
	@mkdir -p $(@D)
	$(RE2C) -W -b --no-generation-date -o $@ $<

# Lemon fails if the grammar has a conflict.
$(BUILD)/generated/grammar.c: parser/grammar.y
	@mkdir -p $(@D)
	$(LEMON) -d$(@D) $<

test: $(BUILD)/irtx
	tests/run $(BUILD) $(TESTS)

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
