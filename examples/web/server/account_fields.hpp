// Validates and normalizes an account's email, name and password.
#pragma once

#include <unicode/normalizer2.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <string>

#include "http_error.hpp"

namespace web {

namespace unicode {

inline void check(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU: ") + u_errorName(status));
}

inline icu::UnicodeSet make_set(const char16_t* pattern) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeSet set(pattern, status);
  check(status);
  return set;
}

inline std::string to_utf8(const icu::UnicodeString& text) {
  std::string utf8;
  return text.toUTF8String(utf8);
}

/// `get_normalizer` is a static member function of `icu::Normalizer2`.
inline icu::UnicodeString normalize(const icu::UnicodeString& text,
                                    const icu::Normalizer2* (*get_normalizer)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const normalizer = get_normalizer(status);
  check(status);
  return normalizer->normalize(text, status);
}

}  // namespace unicode

/// Trimmed, with ASCII letters in lower case.
inline std::string normalize_email(const std::string& input) {
  static const std::regex address(R"([^@ \x00-\x1f\x7f]+@[^@ \x00-\x1f\x7f]+)");
  std::string email = unicode::to_utf8(icu::UnicodeString::fromUTF8(input).trim());
  if (email.size() > 254 || !std::regex_match(email, address))
    throw HttpError(bad_request, "This is not an email address.");
  for (char& byte : email) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  return email;
}

/// Whether the normalized `email` is one address in a mail header, without quoting.
inline bool is_plain_address(const std::string& email) {
  return email.find_first_of(R"("(),:;<>[\])") == std::string::npos;
}

/// Equal for names that differ only in case, spacing, invisible characters or confusable letters.
inline std::string compute_name_key(const std::string& name) {
  icu::UnicodeString folded = unicode::normalize(icu::UnicodeString::fromUTF8(name),
                                                 icu::Normalizer2::getNFKCCasefoldInstance);
  while (folded.indexOf(icu::UnicodeString(u"  ")) >= 0) folded.findAndReplace(u"  ", u" ");
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  icu::UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, folded.trim(), skeleton, &status);
  unicode::check(status);
  return unicode::to_utf8(skeleton);
}

/// Trimmed, in NFC. Joiners and variation selectors are allowed, since scripts and emoji need them.
inline std::string normalize_name(const std::string& input) {
  static const icu::UnicodeSet line_breaks = unicode::make_set(u"[[:Cc:][:Zl:][:Zp:]]");
  static const icu::UnicodeSet invisible =
      unicode::make_set(uR"([[[:Cf:][:DI:]\u2800]-[[:Join_Control:][:Variation_Selector:]]])");
  static const icu::UnicodeSet visible = unicode::make_set(u"[^[:Z:][:M:][:DI:]]");
  const icu::UnicodeString name = unicode::normalize(icu::UnicodeString::fromUTF8(input).trim(),
                                                     icu::Normalizer2::getNFCInstance);
  if (name.length() == 0 || name.countChar32() > 40 || line_breaks.containsSome(name) != 0)
    throw HttpError(bad_request, "A name is one line of 1 to 40 characters.");
  if (invisible.containsSome(name) != 0 || visible.containsNone(name) != 0)
    throw HttpError(bad_request,
                    "A name needs a visible character, and no zero-width or direction marks.");
  return unicode::to_utf8(name);
}

inline void validate_password(const std::string& password) {
  if (icu::UnicodeString::fromUTF8(password).countChar32() < 8)
    throw HttpError(bad_request, "A password has at least 8 characters.");
}

}  // namespace web
