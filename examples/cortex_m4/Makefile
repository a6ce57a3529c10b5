# `make run` builds the images and runs them under QEMU.
# For a program of your own, VPATH finds its source and ALSO names further sources, without their endings.
ROOT := ../..
BUILD ?= $(ROOT)/build/cortex_m4
IMAGES := everything compact compact_c papers
vpath whom.cpp $(ROOT)/capi

FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -Os -ffunction-sections -fdata-sections \
  -Wall -Wextra -Wpedantic -Wconversion -Werror -I. -I$(ROOT)/include -I$(ROOT)/capi
QEMU := timeout 120 qemu-system-arm -machine mps2-an386 -icount shift=0 -display none -serial none -monitor none -nic none \
  -chardev stdio,id=console -semihosting-config enable=on,chardev=console

.PHONY: all run
.SECONDARY:
all: $(IMAGES:%=$(BUILD)/%.elf)
run: $(IMAGES:%=run-%)

run-%: $(BUILD)/%.elf
	$(QEMU) -kernel $< </dev/null

# The C driver links, so there is no C++ runtime. The relocations tell the stack bound which addresses are taken.
$(BUILD)/%.elf: $(BUILD)/%.o $(BUILD)/board.o $(ALSO:%=$(BUILD)/%.o) image.ld
	arm-none-eabi-gcc $(FLAGS) -nostartfiles --specs=nano.specs $(LDFLAGS) -T image.ld -Wl,--gc-sections,--emit-relocs \
	  $(filter %.o,$^) -o $@

$(BUILD)/compact_c.elf: $(BUILD)/whom.o
$(BUILD)/compact.elf $(BUILD)/compact_c.elf: LDFLAGS := -Wl,--defsym=ram_size=32K

# The dump tells the stack bound how many arguments each indirect call has.
$(BUILD)/%.o: %.cpp $(ROOT)/include/whom.hpp $(wildcard *.h *.hpp) | $(BUILD)
	arm-none-eabi-g++ -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics $(FLAGS) -fdump-tree-optimized=$(@:.o=.gimple) \
	  -c $< -o $@

$(BUILD)/%.o: %.c board.h $(ROOT)/capi/whom.h | $(BUILD)
	arm-none-eabi-gcc -std=c99 $(FLAGS) -c $< -o $@

$(BUILD):
	mkdir -p $@
