#include "protocol/python/bindings.hpp"

namespace damier::python {
namespace {

nb::str decoded(std::string_view bytes, const char* for_other_bytes) {
  PyObject* const text = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), for_other_bytes);
  if (text == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(text);
}

// A message may quote a file or its name in any code page, and must still be fit to print.
nb::str message_of(std::string_view bytes) { return decoded(bytes, "backslashreplace"); }

void bind_error(nb::module_& module) {
  PyObject* const type = PyErr_NewExceptionWithDoc(
      "damier.Error", "Bad input, or work that could not be done. The message names the cause.", PyExc_ValueError,
      nullptr);
  if (type == nullptr) throw nb::python_error();
  module.attr("Error") = nb::handle(type);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* its_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetObject(static_cast<PyObject*>(its_type), message_of(error.what()).ptr());
        }
      },
      type);
}

}  // namespace

int thread_count(std::optional<std::int64_t> threads) {
  return std::min(available_cores(), in_range("threads", threads.value_or(INT32_MAX), 1, INT32_MAX));
}

Limits limits_of(std::optional<std::int64_t> depth, std::optional<std::int64_t> nodes) {
  Limits limits;
  if (depth) limits.depth = in_range("depth", *depth, 1, kMaxDepth);
  if (nodes) limits.nodes = in_range<std::uint64_t>("nodes", *nodes, 1, INT64_MAX);
  return limits;
}

nb::str to_str(std::string_view bytes) { return decoded(bytes, "surrogateescape"); }

std::string from_str(nb::handle text) {
  if (!nb::isinstance<nb::str>(text))
    throw nb::type_error(fmt::format("expected a str, not {}", nb::repr(text).c_str()).c_str());
  const auto bytes = nb::cast<nb::bytes>(text.attr("encode")("utf-8", "surrogateescape"));
  return {bytes.c_str(), bytes.size()};
}

void warn(std::span<const std::string> messages) {
  for (const std::string& message : messages)
    if (PyErr_WarnEx(PyExc_RuntimeWarning, message_of(message).c_str(), 1) != 0) throw nb::python_error();
}

ReplacedOutput open_output(const Path& path, bool overwrite) try {
  if (path.empty()) throw Error("the path to write to is empty");
  OutputGuard guard;
  guard.overwrite = overwrite;
  return guard.replacing("path", path);
} catch (const Error& error) {
  constexpr std::string_view kFlag = "add --overwrite";
  std::string message = error.what();
  if (const std::size_t at = message.rfind(kFlag); at != std::string::npos)
    message.replace(at, kFlag.size(), "pass overwrite=True");
  throw Error(message);
}

}  // namespace damier::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace damier::python;
  nb::set_leak_warnings(false);  // A daemon thread keeps its objects to the end.
  module.attr("VERSION") = DAMIER_VERSION;
  for (const auto bind : {bind_error, bind_board, bind_network, bind_engine, bind_tables, bind_pdn, bind_positions,
                          bind_games, bind_batch})
    bind(module);
}
