#include "options.hpp"

namespace cli {
namespace {

constexpr const char* overview = R"(whom finds who or what English text refers to.

Usage: whom COMMAND [OPTION...] [FILE...]

Commands:
  resolve   Print each pronoun with its antecedent
  rewrite   Print the text with its personal pronouns replaced
  entities  List who and what a text speaks of, with every mention
  quotes    List each direct quotation with its speaker
  network   Write who appears with whom and who answers whom, as GraphML or CSV
  explain   Show the evidence for one pronoun
  teach     Correct a link, a mention or a speaker, so that it comes out right from then on
  memory    List, remove or draw what has been taught
  eval      Score any settings against annotated CoNLL-U or CoNLL-2012

Examples:
  echo 'Helen lost her keys.' | whom resolve
  whom resolve --format html story.txt > story.html
  whom rewrite story.txt > plain.txt

'whom COMMAND --help' describes a command, and 'whom --version' prints the version.
)";

constexpr const char* resolve_page = R"(Usage: whom resolve [OPTION...] [FILE...]

Prints each pronoun with its antecedent and a confidence. Each file is one document.
With no file, or for '-', it reads standard input.

Examples:
  echo 'We thanked the nurse who came.' | whom resolve
  whom resolve --format jsonl --runners-up 2 corpus/*.txt > links.jsonl
  whom resolve --format html story.txt > story.html
  whom resolve --input conllu --format conllu parsed.conllu > linked.conllu

Options:
  --format FORMAT     text (default), jsonl, html, conllu or conll2012
  --pronouns WHICH    third-person (default: he, she, it, they and the relative pronouns),
                      or all to add I, you and we
  --merges            With jsonl: also print a line when one entity number is merged into
                      another, which a stream's earlier links cannot show
  --threshold P       Leave out links with a confidence below P, from 0 to 1
  --runners-up N      Also give up to N other answers for each pronoun
  --threads N         Threads, over files or within one (default: one per core, up to 8)
)";

constexpr const char* rewrite_page = R"(Usage: whom rewrite [OPTION...] [FILE...]

Prints plain text with he, she, it and they replaced by their antecedents. Every other
byte stays. With no file, or for '-', it reads standard input.

Examples:
  echo 'Helen lost her keys.' | whom rewrite
  whom rewrite --threshold 0.95 story.txt > plain.txt
  whom rewrite --list story.txt
  whom rewrite --model large --scope paragraph --field text corpus.jsonl > indexed.jsonl

Options:
  --threshold P       Replace only at a confidence of P or more, from 0 to 1
                      (default: the model's own, for each kind of pronoun)
  --scope SCOPE       all (default), or sentence or paragraph to give each entity's first
                      mention in that much text its full name, and leave the later ones
  --field NAME        Read JSON lines, and rewrite this field of each as one document
  --list              Print the replacements, not the text
  --format FORMAT     For --list: text (default) or jsonl
  --runners-up N      For --list: also give up to N other answers
  --threads N         Threads, over files or within one (default: one per core, up to 8)
)";

constexpr const char* entities_page = R"(Usage: whom entities [OPTION...] [FILE...]

Lists the people and things of each file, most mentioned first, with the names used and
the number of quotations spoken. An entity has the same number here as in
'whom resolve --format jsonl'. With no file, or for '-', it reads standard input.

Examples:
  whom entities novel.txt | head
  whom entities --model large --format jsonl novel.txt > entities.jsonl
  echo 'Lizzy = Elizabeth' > names.txt; whom entities --words names.txt novel.txt

Options:
  --format FORMAT     text (default), or jsonl for every mention
  --scope SCOPE       sentence or paragraph: list the full names that each one refers to
  --threshold P       Leave out pronouns with a confidence below P, from 0 to 1
  --threads N         Threads, over files or within one (default: one per core, up to 8)
)";

constexpr const char* quotes_page = R"(Usage: whom quotes [OPTION...] [FILE...]

Lists the direct quotations of each file in the order of the text, with their speakers.
A speaker has the same number here as in 'whom entities'. With no file, or for '-', it
reads standard input.

Examples:
  echo '"I am tired," said Helen.' | whom quotes
  whom quotes --model large --format jsonl novel.txt > quotes.jsonl

Options:
  --format FORMAT     text (default) or jsonl
  --threshold P       Give no speaker with a confidence below P, from 0 to 1
  --threads N         Threads, over files or within one (default: one per core, up to 8)
)";

constexpr const char* network_page = R"(Usage: whom network [OPTION...] [FILE]

Writes the people of one document as a directed graph. An edge counts the paragraphs in
which both people appear, and how often its source answers its target. A node has the same
number here as in 'whom entities'. With no file, or for '-', it reads standard input.

Examples:
  whom network novel.txt > novel.graphml
  whom network --format csv meeting.vtt > edges.csv

Options:
  --format FORMAT     graphml (default) or csv
  --threshold P       Leave out pronouns with a confidence below P, from 0 to 1
  --threads N         Threads (default: one per core, up to 8)
)";

constexpr const char* teach_page =
    R"(Usage: whom teach --memory FILE TEXTFILE --mention PLACE --antecedent PLACE[,PLACE...]|none
       whom teach --memory FILE TEXTFILE
       whom teach --memory FILE --annotated CONLLU...

Adds lessons to a memory, which it creates if need be, and says how many other links
changed. Pass the same --memory to the other commands. A PLACE is any byte of the word: an
offset from 0, or LINE:COLUMN as resolve prints it. Without --mention, it walks the file's
pronouns and offers the candidates.

Examples:
  whom teach --memory mine.whom story.txt --pronoun 3:18 --antecedent 2:5
  whom teach --memory mine.whom story.txt --pronoun 240 --antecedent 198,206
  whom teach --memory mine.whom story.txt --mention 7:1 --antecedent 7:24
  whom teach --memory mine.whom story.txt
  whom teach --memory mine.whom gold.conllu

Options:
  --mention PLACE     A pronoun, the head of a name or a description, or a quotation's mark
                      for its speaker. Without --antecedent, it asks about that pronoun
  --pronoun PLACE     The same
  --antecedent PLACES The head word of each conjunct, or none. A pronoun stands for its
                      own antecedent. For a name, a description, I, you, we or a speaker,
                      it may come later in the text
  --annotated         Correct every link that the files' annotation contradicts
                      (the default for CoNLL-U without --pronoun)
  --fully-annotated   The same, and a pronoun outside every mention has no antecedent
  --only-annotated    The same, but leave alone even an unmarked "it" parsed as expletive
  --keep-text         Keep the words around the pronoun in the memory, to list them
)";

constexpr const char* explain_page = R"(Usage: whom explain [OPTION...] [FILE] --pronoun PLACE

Shows the phrases seen, the case built, the case retrieved, the filter that applied, the
candidates' scores, and the features that weighed most for and against the answer.
A PLACE is an offset from 0, or LINE:COLUMN as resolve prints it.

Examples:
  whom explain story.txt --pronoun 3:18
  echo 'We thanked the nurse who came.' | whom explain --relative cases

Options:
  --pronoun PLACE     Any byte of the pronoun (default: every pronoun)
)";

constexpr const char* memory_page = R"(Usage: whom memory FILE [--remove N | --draw TREE]

Lists the lessons by file name and place. The memory may also be given as --memory FILE.

Examples:
  whom memory mine.whom
  whom memory mine.whom --remove 3
  whom memory mine.whom --draw lessons | dot -Tsvg > tree.svg

Options:
  --remove N          Take back lesson N of the list
  --draw TREE         Print a tree for Graphviz: lessons (every pronoun) or paper
                      (the relative pronouns, as --relative cases and cobweb use them)
)";

constexpr const char* eval_page = R"(Usage: whom eval [OPTION...] [CONLLU...]

Scores the links against Entity= brackets, enhanced 'ref' arcs and Antecedent= marks.
It resolves the plain text, or with --input conllu the file's own tokens and tags.
For coreference annotation, in CoNLL-U or CoNLL-2012, it also prints MUC, B-cubed,
CEAF-e and their mean, the CoNLL F1.

Examples:
  whom eval gold.conllu
  whom eval --model large test.v4_gold_conll
  whom eval --memory mine.whom --input conllu gold.conllu
  whom eval --relative cases --plural first gold.conllu

Options:
  --fully-annotated   Expect none for each pronoun outside every mention (by default
                      they are skipped, unless the tree calls them expletive)
  --only-annotated    Skip even those
  --threshold P       Count links with a confidence below P as none
)";

constexpr const char* reading =
    R"(  --input KIND        text, markdown, html, transcript (labels, WebVTT or SRT),
                      tagged (word/TAG), conllu or conll2012
                      (default: by the file's ending)
  --encoding NAME     Convert the files from this encoding, such as UTF-16 or CP1252
  --memory FILE       Taught lessons
  --reach REACH       Where a lesson applies: its own passage (default), or similar ones too
  --words FILE        Your own words, one a line: 'Zorblat human feminine' or 'Lizzy = Elizabeth'
  --model NAME        small (default), large for the best answers, or a file
  --relative METHOD   For who, which and that: ranked (default), cases, cobweb or recent
  --plural METHOD     For they: ranked (default), first, nearest or focus
  --focus WORD        The plural noun that the text is about (default: detected)
)";

}  // namespace

std::string help_for(Command command) {
  constexpr const char* pages[] = {resolve_page, rewrite_page, entities_page, quotes_page, network_page,
                                   teach_page,   explain_page, memory_page,   eval_page,   overview};
  const bool reads = command != Command::memory && command != Command::none;
  return std::string(pages[static_cast<std::size_t>(command)]) + (reads ? reading : "");
}

}  // namespace cli
