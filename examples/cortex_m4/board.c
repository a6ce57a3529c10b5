/* Start-up and output for the MPS2 AN386 board, through Arm semihosting. */
#include "board.h"

#include <stdint.h>

typedef void (*Handler)(void);

/* From image.ld. */
extern uint32_t data_source[], data_start[], data_end[], bss_end[], stack_top[];
extern const Handler constructors_start[], constructors_end[];

int main(void);

enum { write_character = 0x03, report_exit = 0x18, exit_success = 0x20026, exit_failure = 0x20023 };

static void call_semihosting(uint32_t operation, uintptr_t argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register uintptr_t r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void board_write(const char* bytes, size_t size) {
  for (size_t index = 0; index < size; ++index) call_semihosting(write_character, (uintptr_t)(bytes + index));
}

static void handle_fault(void) { call_semihosting(report_exit, exit_failure); }

void reset(void) {
  *(volatile uint32_t*)0xE000ED88 |= 0xFU << 20; /* Turns the floating-point unit on. */
  __asm__ volatile("dsb\n isb");
  for (uint32_t* word = data_start; word != bss_end; ++word)
    *word = word < data_end ? data_source[word - data_start] : 0;
  for (const Handler* constructor = constructors_start; constructor != constructors_end; ++constructor)
    (*constructor)();
  call_semihosting(report_exit, main() == 0 ? exit_success : exit_failure);
}

__attribute__((used, section(".vectors"))) static const struct {
  uint32_t* stack;
  Handler reset, non_maskable, hard_fault;
} vectors = {stack_top, reset, handle_fault, handle_fault};
