// A view of a model's tables, used in place.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/core/slice.hpp"
#include "whom/core/status.hpp"
#include "whom/models/tables.hpp"
#include "whom/syntax/form.hpp"

WHOM_BEGIN_NAMESPACE

/// The part of a model that was rejected. Either name may be empty, and may point into the model's bytes.
struct ModelFault {
  std::string_view section;
  std::string_view feature;  ///< The first feature or size in which a network differs from this library's.
};

/// Immutable, cheap to copy, and safe to share between threads. The bytes must outlive it and its resolvers.
class Model {
 public:
  /// No model yet. A resolver rejects input with it.
  constexpr Model() = default;

  /// Checks every section that a resolver uses, and copies nothing. The bytes need no alignment. A model that was
  /// trained for other features gives `unsupported_version`.
  static inline Status load(const void* data, std::size_t size, Model& loaded);
  /// The same, and says which part was rejected.
  static inline Status load(const void* data, std::size_t size, Model& loaded, ModelFault& error);

  /// False for a default-constructed model, until `load` succeeds.
  bool loaded() const { return !tables_.file.empty(); }
  /// Whether it has an encoder, for which a resolver needs a buffer: see `LargeResolver`.
  bool is_large() const { return tables_.encoder.data() != nullptr; }
  Slice<const unsigned char> bytes() const { return tables_.file; }

  /// The bytes of a named section. Null and empty if there is none. `load` checks only those that it knows.
  Slice<const unsigned char> section(std::string_view name) const {
    return has_sections() ? detail::nn::Sections(bytes().data()).find_section(name) : Slice<const unsigned char>();
  }
  /// Reads a section whole, and gives `not_found` or `corrupt` unless it matches its checksum.
  Status check_section(std::string_view name) const {
    return has_sections() ? detail::nn::Sections(bytes().data()).verify_section(name) : Status::not_found;
  }

  /// The minimum confidence at which rewriting replaces this personal pronoun, unless the caller sets another.
  float rewrite_threshold(Form form) const {
    const detail::models::Thresholds& thresholds = tables_.thresholds;
    if (is_they(form)) return detail::models::convert_to_float(thresholds.they);
    return detail::models::convert_to_float(is_it(form) ? thresholds.it : thresholds.he_she);
  }

  /// The built-in case base: a saved COBWEB tree, or nothing.
  Slice<const unsigned char> case_bytes() const { return tables_.cases; }

  // The rest is for the library itself.

  /// For bytes that `load` has accepted.
  static inline Model trusting(const unsigned char* bytes);
  constexpr explicit Model(const detail::models::ModelTables& checked) : tables_(checked) {}
  const detail::models::ModelTables& get_tables() const { return tables_; }
  operator const detail::syntax::SyntaxTables&() const { return tables_; }
  const detail::syntax::Lexicon& get_lexicon() const { return tables_.lexicon; }
  detail::syntax::TagSet get_allowed_tags(std::size_t tag_class) const {
    return get_lexicon().get_allowed_tags(tag_class);
  }

 private:
  bool has_sections() const {
    return loaded() &&
           detail::load_u32(&bytes()[detail::models::version_offset]) >= detail::models::first_sectioned_version;
  }

  detail::models::ModelTables tables_;
};

WHOM_END_NAMESPACE
