// Tracks whether an HTML position is inside an element that holds no prose, even if its end tag is omitted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/tag.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

enum class TreeRole : std::uint8_t {
  other,
  annotation,
  ruby_part,
  integration_point,
  paragraph,
  inert,
  document,  ///< If it is hidden, a script displays it after loading.
  void_element,
  button,
  list_item,   ///< From here on, the end tag is optional.
  table_cell,  ///< A start tag with this role or a later one ends the element. Likewise for the next two.
  table_row,
  table_section,
};
inline constexpr std::string_view tree_role_names =
    "rt rp|ruby rb rtc|foreignobject desc title mi mo mn ms mtext annotation-xml|p|template|html body|"
    "area base br col embed hr img input link meta param source track wbr|button|li dd dt option|td th|tr|thead tbody "
    "tfoot";
inline constexpr WordList<count_words(tree_role_names)> tree_roles{tree_role_names};

/// A subset of WHATWG tree construction, over the innermost `capacity` open elements.
class OpenElements {
 public:
  bool is_hidden() const { return hidden_depth_ != 0; }
  /// Inside `svg` or `math`, no element has raw text and any may be self-closing.
  bool in_foreign_content() const { return is_hidden() && hidden_element_ == Element::drawing && !in_integration_; }

  /// Whether this tag implies the end of the hidden element. If so, call `end_hidden` before `read_tag`.
  bool implies_end(const TagName& name) const {
    if (!is_hidden() || get_role(hidden_name_) == TreeRole::inert) return false;
    const TreeRole role = get_role(name.hash);
    const bool is_block = name.get_element() == Element::block || name.get_element() == Element::cell;
    if (!hides_content(hidden_element_) && !name.closes) return implies_end_by_start_tag(name, is_block);
    if (!name.closes) {
      const bool is_sibling = get_role(hidden_name_) == TreeRole::annotation && size_ == hidden_index_ + 1 &&
                              (role == TreeRole::annotation || name.hash == hash_word("rb"));
      return is_sibling || (is_block && (hidden_element_ == Element::annotation || in_foreign_content()));
    }
    const std::uint32_t index = find_element(name.hash);
    if (name.hash == hidden_name_ || (index != size_ && index > hidden_index_)) return false;
    switch (hidden_element_) {
      case Element::code: return is_block;
      case Element::opaque: return is_block && index != size_ && role != TreeRole::paragraph;
      case Element::block:
      case Element::cell:
      case Element::label: return is_block && role != TreeRole::paragraph && (index != size_ || can_end_implicitly());
      default:
        return index != size_ || (hidden_element_ == Element::annotation && (is_block || role == TreeRole::ruby_part));
    }
  }

  /// Hides the element of the latest start tag, whose name is `name`.
  void hide_current(std::uint32_t name) {
    const TreeRole role = get_role(name);
    if (is_hidden() || role == TreeRole::document || role == TreeRole::void_element) return;
    if (!hides_content(classify_element(name))) start_hidden(name, size_ - 1);
  }

  void end_hidden() {
    hidden_depth_ = 0;
    pop_to(hidden_index_);
  }

  void read_tag(const TagName& name) {
    const Element element = name.get_element();
    if (is_hidden() && get_role(name.hash) == TreeRole::integration_point) in_integration_ = !name.closes;
    if (name.closes) {
      const std::uint32_t index = find_element(name.hash);
      if (is_hidden() && name.hash == hidden_name_ && --hidden_depth_ == 0) return pop_to(hidden_index_);
      if (!is_hidden() || index > hidden_index_) pop_to(index);
      return;
    }
    if (is_hidden()) {
      hidden_depth_ += name.hash == hidden_name_ ? 1 : 0;
    } else if (hides_content(element) && element != Element::raw_text) {
      start_hidden(name.hash, size_);
    }
    if (element == Element::line_break || element == Element::picture) return;
    digests_[size_++ % capacity] = static_cast<std::uint16_t>(name.hash);
    if (size_ - first_stored_ > capacity) ++first_stored_;
  }

 private:
  static constexpr std::uint32_t capacity = 16;
  static constexpr std::uint32_t containers[] = {hash_word("ul"), hash_word("ol"),     hash_word("menu"),
                                                 hash_word("dl"), hash_word("select"), hash_word("table")};

  static TreeRole get_role(std::uint32_t name) { return static_cast<TreeRole>(tree_roles.find_group(name)); }

  void start_hidden(std::uint32_t name, std::uint32_t index) {
    hidden_name_ = name;
    hidden_element_ = classify_element(name);
    hidden_index_ = index;
    hidden_depth_ = 1;
    in_integration_ = false;
  }

  /// Whether the hidden element's end tag is optional, and all its open descendants are stored.
  bool can_end_implicitly() const {
    const TreeRole role = get_role(hidden_name_);
    return (role == TreeRole::paragraph || role >= TreeRole::list_item) && first_stored_ <= hidden_index_;
  }

  /// For an element that an attribute hides.
  bool implies_end_by_start_tag(const TagName& name, bool is_block) const {
    if (!can_end_implicitly()) return false;
    const TreeRole hidden_role = get_role(hidden_name_);
    const TreeRole role = get_role(name.hash);
    if (hidden_role == TreeRole::paragraph) {
      return name.hash == hash_word("hr") || (is_block && role != TreeRole::void_element && role != TreeRole::button);
    }
    if (hidden_role == TreeRole::list_item ? role != hidden_role : role < hidden_role) return false;
    // In a nested list or table, the tag starts a descendant.
    for (const std::uint32_t container : containers) {
      const std::uint32_t index = find_element(container);
      if (index != size_ && index > hidden_index_) return false;
    }
    return true;
  }

  /// The index of the innermost stored element with this name, or `size_`.
  std::uint32_t find_element(std::uint32_t name) const {
    for (std::uint32_t index = size_; index != first_stored_;) {
      if (digests_[--index % capacity] == static_cast<std::uint16_t>(name)) return index;
    }
    return size_;
  }

  void pop_to(std::uint32_t size) {
    size_ = size;
    if (first_stored_ > size) first_stored_ = size;
  }

  std::uint16_t digests_[capacity] = {};
  std::uint32_t size_ = 0;
  std::uint32_t first_stored_ = 0;
  std::uint32_t hidden_name_ = 0;  // Of the outermost open element that holds no prose.
  std::uint32_t hidden_index_ = 0;
  std::uint32_t hidden_depth_ = 0;  // The number of open elements with that name.
  Element hidden_element_ = Element::in_line;
  bool in_integration_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
