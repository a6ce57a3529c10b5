/* A passage with every family of pronoun, for programs that can read no file. */
static const char passage[] =
    "Dr. Anna Okafor, a surgeon from Lagos, thanked the nurse who stayed. She said that the doctors, the porters and "
    "a cook had left because they were tired. It was raining, and their bus, which was late, did not stop.\n\n"
    "\xE2\x80\x9CI wonder who took my coat,\xE2\x80\x9D Mr. Lee told her. He found it in the caf\xC3\xA9 where the "
    "drivers eat. The company that runs the buses raised its fares in March, and the villagers who depend on them "
    "wrote to the mayor. Tom met the brother of the baker, whose dog had bitten him. The council read the letters "
    "and answered them within a week, though it changed nothing.\n\n"
    "THE REBELS WHO ATTACKED THE EMBASSY ON MONDAY FLED. THEY HID THEIR RIFLES IN A BARN.\n";
