# Writes OUTPUT, which defines what built_in_headers.hpp declares. NAMES are the headers, and FILES their texts.
cmake_minimum_required(VERSION 3.25)

set(entries "")
foreach(name file IN ZIP_LISTS NAMES FILES)
  file(READ "${file}" text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
string(SHA256 digest "${entries}")
file(
  WRITE "${OUTPUT}"
  "#include \"built_in_headers.hpp\"
namespace lockstep::rtc::detail {
constexpr built_in_header embedded[]{
${entries}};
constinit const std::span<const built_in_header> built_in_headers(embedded);
constinit const char* const built_in_headers_digest = \"${digest}\";
}
")
