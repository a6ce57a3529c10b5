// A second file with the header, to show that a program gets one copy of the tables.
#include "whom.hpp"

const unsigned char* get_tables_in_other_file() { return whom::default_model().bytes().data(); }
