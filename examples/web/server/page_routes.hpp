// Serves the page's files, which the build embeds.
#pragma once

#include <page.hpp>
#include <string_view>

#include "middleware.hpp"
#include "variant_json.hpp"

namespace web {

/// The provider redirects to the page itself, which posts the code with the `SameSite=Strict`
/// cookies that a cross-site navigation lacks.
inline constexpr const char* oidc_callback_path = "/oidc/callback";

inline void serve_page(Middleware& middleware) {
  for (const PageFile& file : page_files) {
    const auto send_file = [&file](RequestContext& context) {
      context.response.set_content(file.text, file.type);
      return Json();
    };
    middleware.get(file.path, send_file);
    if (std::string_view(file.path) == "/") middleware.get(oidc_callback_path, send_file);
  }
  middleware.get("/logo.svg", [](RequestContext& context) {
    context.response.set_content(to_svg_document(piece_art('N', anychess::Colour::white)),
                                 "image/svg+xml");
    return Json();
  });
}

}  // namespace web
