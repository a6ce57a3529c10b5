// `whom memory`: lists, removes and draws lessons.
#include "../memory_file.hpp"
#include "../output/console.hpp"
#include "../output/escape.hpp"
#include "../settings.hpp"
#include "commands.hpp"
#include "whom/cobweb/graphviz.hpp"

namespace cli {
namespace {

constexpr std::size_t pronoun_attribute = 0;

void write_lesson(Buffer& out, const whom::MemoryView& memory, std::size_t index) {
  whom::Lesson lesson;
  check_status(memory.lesson(index, lesson), "the case");
  out.append_number(index + 1) << '\t' << Line{lesson.note};
  // A program that teaches through the library may leave no note.
  if (lesson.note.empty()) {
    if (lesson.has_passage) (out << "byte ").append_number(lesson.offset()) << ": ";
    if (lesson.kind == whom::LessonKind::pronoun) {
      out << whom::lesson_legend.value_name(pronoun_attribute, lesson.close.values[pronoun_attribute]);
      if (lesson.conjuncts == 0) out << " -> (none)";
    } else {
      out << (lesson.kind == whom::LessonKind::speaker ? "speaker" : "mention");
    }
  }
  out << '\n';
}

void draw_tree(Buffer& out, const whom::cobweb::View& tree, const whom::Legend& legend) {
  const auto get_name = [&legend](std::size_t attribute, whom::cobweb::Value value) {
    return value == whom::cobweb::missing ? legend.name(attribute) : legend.value_name(attribute, value);
  };
  const auto sink = [&out](std::string_view part) { out << part; };
  whom::cobweb::write_graphviz(tree, sink, get_name, {});
}

void remove_lesson(Buffer& out, const std::string& file, std::size_t number) {
  AtomicFileWriter writer(file);
  const SavedMemory saved(file);
  if (number > saved.get_view().size()) {
    throw CommandError(file + ": there is no case " + std::to_string(number) + " among its " +
                       std::to_string(saved.get_view().size()));
  }
  write_lesson(out << "removed ", saved.get_view(), number - 1);
  GrowingMemory memory(file);
  check_status(memory.get_cases().remove(number - 1), file);
  writer.commit_memory(memory.get_cases());
}

}  // namespace

bool run_memory(const Options& options) {
  if (options.files.size() != (options.memory.empty() ? 1 : 0)) throw UsageError("expected one memory file");
  if (options.remove && options.draw) throw UsageError("--remove does not go with --draw");
  const std::string& file = options.memory.empty() ? options.files.front() : options.memory;
  Buffer out;
  if (options.remove) {
    remove_lesson(out, file, *options.remove);
  } else {
    const SavedMemory saved(file);
    if (options.draw == Drawing::lessons) draw_tree(out, saved.get_view().lesson_tree(), whom::lesson_legend);
    if (options.draw == Drawing::paper) draw_tree(out, saved.get_view().paper_tree(), whom::paper_legend);
    for (std::size_t index = 0; !options.draw && index < saved.get_view().size(); ++index)
      write_lesson(out, saved.get_view(), index);
  }
  write_stdout(out.get_view());
  return true;
}

}  // namespace cli
