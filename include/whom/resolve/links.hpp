// The links of a whole text as a standard input range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>  // It brings the iterator tags. <iterator> would add the streams, and 0.1 s to each compile.
#include <type_traits>

#include "whom/core/status.hpp"
#include "whom/coref/link.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

/// Whether a `Text&&` argument is a temporary that owns its bytes, such as a `std::string` that a call returned.
template <class Text>
inline constexpr bool is_temporary_text = std::is_convertible_v<Text, std::string_view> && !std::is_reference_v<Text> &&
                                          !std::is_trivially_destructible_v<Text>;

template <class Text>
using IfTemporaryText = std::enable_if_t<is_temporary_text<Text>>;

/// A single-pass range. Each increment reads the engine's next link, which replaces the previous one.
template <class AnyEngine>
class LinkRange {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Link;
    using difference_type = std::ptrdiff_t;
    using pointer = const Link*;
    using reference = const Link&;

    /// What `iterator++` gives: a copy, since the engine has moved on.
    struct Previous {
      const Link& operator*() const { return link; }
      Link link;
    };

    Iterator() = default;
    Iterator(AnyEngine* engine, const Link* link) : engine_(engine), link_(link) {}

    const Link& operator*() const { return *link_; }
    const Link* operator->() const { return link_; }
    Iterator& operator++() {
      link_ = engine_->next();
      return *this;
    }
    Previous operator++(int) {
      const Previous previous{*link_};
      ++*this;
      return previous;
    }
    bool operator==(const Iterator& other) const { return link_ == other.link_; }
    bool operator!=(const Iterator& other) const { return link_ != other.link_; }

   private:
    AnyEngine* engine_ = nullptr;
    const Link* link_ = nullptr;
  };

  LinkRange(AnyEngine& engine, Status status) : engine_(&engine), status_(status) {}

  Iterator begin() const { return {engine_, engine_->next()}; }
  Iterator end() const { return {}; }
  /// Not `ok` only if the engine has no model.
  Status status() const { return status_; }

 private:
  AnyEngine* engine_;
  Status status_;
};

}  // namespace detail
WHOM_END_NAMESPACE
