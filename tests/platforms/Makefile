# `make transcripts` runs one program on each platform and compares what it prints.
# `make large` does the same with the large model, for each kernel that this processor and the emulators have.
# `make kernels` compares each kernel with plain arithmetic, and checks which kernels each processor selects.
# `make encoder_left_out` checks that a program with the small model links neither the encoder nor the linker,
# and that one which does not rewrite links no code for clusters or names.
# `make past_4_gib` checks offsets in a stream of that length.
# `make warnings` compiles the header and the shim with each compiler and standard.
ROOT := ../..
BUILD ?= $(ROOT)/build/platforms
BOARD := $(ROOT)/examples/cortex_m4
# The footprint benchmark builds the same shim there.
BOARD_BUILD := $(abspath $(ROOT))/.cache/bench/footprint
SHIM := $(ROOT)/capi/whom.cpp
# The shim of the `vectors` programs, to which the others are compared. It may be a finished build's libwhom.a.
NATIVE_SHIM ?= $(BUILD)/vectors.o
get_shim = $(if $(filter vectors,$(1)),$(NATIVE_SHIM),$(BUILD)/$(1).o)
LIBRARY := $(SHIM) $(ROOT)/capi/whom.h $(ROOT)/include/whom.hpp
FLAGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I$(ROOT)/include -I$(ROOT)/capi -I$(BOARD)

# For each platform: the C compiler, which also compiles the shim and links without the C++ runtime, and the emulator.
cc.vectors := gcc -O2
cc.portable := clang -O1 -DWHOM_PORTABLE
cc.aarch64 := aarch64-linux-gnu-gcc -O1 -static
run.aarch64 := qemu-aarch64
cc.clang_aarch64 := clang --target=aarch64-linux-gnu -O1 -static -Wno-unused-command-line-argument
cc.s390x := s390x-linux-gnu-gcc -O1 -static
run.s390x := qemu-s390x
# The encoder picks its kernel at run time, so one program serves for several processors.
LARGE_RUNS ?= portable.native vectors.Haswell vectors.Nehalem aarch64.neoverse-n1 aarch64.cortex-a53 s390x.native \
  clang_aarch64.neoverse-n1 aarch64.max
emulator.vectors := qemu-x86_64
emulator.aarch64 := qemu-aarch64
emulator.clang_aarch64 := qemu-aarch64
# The passage's first sentences, which fill one pass of the encoder. Emulated, that takes seconds.
LARGE_ARGUMENTS := $(ROOT)/examples/models/large.model 157
PLATFORMS ?= portable aarch64 s390x cortex_m4
COMPILERS := g++ clang++ x86_64-w64-mingw32-g++-posix
# MSVC allows this many by default.
limits.clang++ := -fconstexpr-steps=100000

.PHONY: transcripts large kernels encoder_left_out past_4_gib warnings
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:
$(shell mkdir -p $(BUILD))

transcripts: $(PLATFORMS:%=same-%)
same-%: $(BUILD)/vectors.txt $(BUILD)/%.txt
	cmp $^

$(BUILD)/%.txt: $(BUILD)/%.program
	$(run.$*) $< >$@

$(BUILD)/%.o: $(LIBRARY)
	$(cc.$*) -std=c++17 -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections $(FLAGS) -c $(SHIM) -o $@

$(BUILD)/%.program: transcript.c hosted_board.c passage.h $$(call get_shim,$$*)
	$(cc.$*) -std=c99 $(FLAGS) $(filter-out %.h,$^) -Wl,--gc-sections -o $@

$(BUILD)/%.large: large_transcript.c passage.h $$(call get_shim,$$*)
	$(cc.$*) -std=c99 $(FLAGS) $(filter-out %.h,$^) -Wl,--gc-sections -o $@

large: $(LARGE_RUNS:%=large-%)
large-%: $(BUILD)/vectors.native.links $(BUILD)/%.links
	cmp $^

$(BUILD)/%.native.links: $(BUILD)/%.large $(firstword $(LARGE_ARGUMENTS))
	$(run.$*) $< $(LARGE_ARGUMENTS) >$@
$(BUILD)/%.links: $(BUILD)/$$(basename $$*).large $(firstword $(LARGE_ARGUMENTS))
	$(emulator.$(basename $*)) -cpu $(subst .,,$(suffix $*)) $< $(LARGE_ARGUMENTS) >$@

$(BUILD)/%.kernels: kernels.cpp hosted_board.c $(wildcard $(ROOT)/include/whom/nn/*.hpp)
	$(cc.$*) -std=c++17 $(FLAGS) -fno-exceptions -x c++ kernels.cpp hosted_board.c -o $@
cc.clang := clang -O2

# $(call check_kernels,EMULATOR AND PROGRAM,EXPECTED NAMES)
check_kernels = names=$$($(1)) && test "$$names" = "$(2)"
kernels: $(foreach name,vectors clang aarch64 clang_aarch64,$(BUILD)/$(name).kernels)
	$(BUILD)/vectors.kernels
	$(BUILD)/clang.kernels
	$(call check_kernels,qemu-x86_64 -cpu Nehalem $(BUILD)/vectors.kernels,portable)
	$(call check_kernels,qemu-x86_64 -cpu Haswell $(BUILD)/vectors.kernels,portable avx2)
	$(call check_kernels,qemu-aarch64 -cpu neoverse-n1 $(BUILD)/aarch64.kernels,portable dot)
	$(call check_kernels,qemu-aarch64 -cpu max $(BUILD)/aarch64.kernels,portable dot i8mm)
	$(call check_kernels,qemu-aarch64 -cpu max $(BUILD)/clang_aarch64.kernels,portable dot i8mm)

$(BUILD)/resolve_only: $(ROOT)/examples/c/resolve.c $(NATIVE_SHIM)
	$(cc.vectors) -std=c99 $(FLAGS) $^ -Wl,--gc-sections -o $@

encoder_left_out: $(BUILD)/vectors.program $(BUILD)/vectors.large $(BUILD)/resolve_only
	nm --demangle $(BUILD)/vectors.large | grep -q 'nn::.*encode_with'
	nm --demangle $(BUILD)/vectors.large | grep -q 'coref::Linker'
	! nm --demangle $< | grep -E '[Tt]ransformer|nn::(Encoder|Subword|encode_with|[A-Za-z0-9]*Kernel)|coref::Linker|clusters::'
	! nm --demangle $(BUILD)/resolve_only | grep -E 'coref::(Document|Cluster|Name)'

$(BUILD)/cortex_m4.txt: transcript.c passage.h $(LIBRARY)
	$(MAKE) --silent --no-print-directory -C $(BOARD) BUILD=$(BOARD_BUILD) VPATH=$(CURDIR) ALSO=whom run-transcript >$@

past_4_gib: $(NATIVE_SHIM)
	$(cc.vectors) -std=c99 $(FLAGS) $@.c $(NATIVE_SHIM) -o $(BUILD)/$@
	$(BUILD)/$@

warnings: $(COMPILERS:%=quiet-%)
quiet-%:
	$* -std=c++17 $(FLAGS) $(limits.$*) -fsyntax-only header_user.cpp $(SHIM)
	$* -std=c++20 $(FLAGS) -fsyntax-only header_user.cpp $(SHIM)
