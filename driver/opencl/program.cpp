#include "driver/opencl/program.h"

#include <algorithm>

#include "driver/opencl/device.h"
#include "driver/opencl/entry.h"

namespace gyre::opencl {
namespace {

using compiler::Action;
using compiler::BinaryKind;
using compiler::Status;
using Listener = void (*)(cl_program, void*);
using std::size_t;

// What diagnostics call a program's source.
constexpr const char* kSourceName = "program.cl";

Ref<Program> create_with_source(Context& context, cl_uint count, const char** parts,
                                const size_t* lengths) {
  std::string text;
  for (size_t index = 0; const char* part : required_list(count, parts)) {
    require(part != nullptr);
    const size_t length = lengths != nullptr ? lengths[index++] : 0;
    text += length != 0 ? std::string_view(part, length) : std::string_view(part);
  }
  // Programs often count the final zero in a length.
  text.erase(text.find_last_not_of('\0') + 1);
  return make<Program>(context, std::move(text));
}

Ref<Program> create_with_il(Context& context, const void* module, size_t size) try {
  require(module != nullptr && size != 0);
  return make<Program>(context, std::span(static_cast<const std::byte*>(module), size));
} catch (const compiler::InvalidBinary& error) {
  // There is no program yet to hold a log.
  context.notify(error.what());
  throw Error{CL_INVALID_VALUE};
}

void set_constant(Program& program, cl_uint id, size_t size, const void* value) {
  require(value != nullptr);
  program.specialise(id, {static_cast<const std::byte*>(value), size});
}

Ref<Program> create_with_binary(Context& context, cl_uint count, const cl_device_id* devices,
                                const size_t* lengths, const unsigned char** files,
                                cl_int* statuses) {
  Device::check(required_list(count, devices));
  require(lengths != nullptr && files != nullptr);
  Build start;
  for (size_t index = 0; index < count; ++index) {
    cl_int status = CL_INVALID_VALUE;
    if (lengths[index] != 0 && files[index] != nullptr) {
      const auto* first = reinterpret_cast<const std::byte*>(files[index]);
      try {
        start.take({first, first + lengths[index]});
        status = CL_SUCCESS;
      } catch (const compiler::InvalidBinary& error) {
        context.notify(error.what());
        status = CL_INVALID_BINARY;
      }
    }
    if (statuses != nullptr) statuses[index] = status;
    require(status == CL_SUCCESS, status);
  }
  return make<Program>(context, std::nullopt, std::move(start));
}

// Checks the arguments that building, compiling and linking share.
compiler::Request start_request(Action action, cl_uint count, const cl_device_id* devices,
                                const char* options, Listener listener, const void* data) {
  Device::check(optional_list(count, devices));
  require(listener != nullptr || data == nullptr);
  compiler::Request request;
  request.action = action;
  request.options = options != nullptr ? options : "";
  return request;
}

void build(Program& program, cl_uint count, const cl_device_id* devices, const char* options,
           Listener listener, void* data) {
  const Status status =
      program.build(start_request(Action::Build, count, devices, options, listener, data));
  if (listener != nullptr) listener(program.handle(), data);
  require(status != Status::InvalidOptions, CL_INVALID_BUILD_OPTIONS);
  require(status == Status::Success, CL_BUILD_PROGRAM_FAILURE);
}

void compile(Program& program, cl_uint count, const cl_device_id* devices, const char* options,
             cl_uint header_count, const cl_program* headers, const char** header_names,
             Listener listener, void* data) {
  auto request = start_request(Action::Compile, count, devices, options, listener, data);
  const auto names = optional_list(header_count, header_names);
  for (size_t index = 0; cl_program header : optional_list(header_count, headers)) {
    const char* name = names[index++];
    const auto& text = Program::from(header).source;
    require(name != nullptr);
    require(text.has_value(), CL_INVALID_OPERATION);
    // Of two headers with one name, the first counts.
    if (std::ranges::count(request.headers, name, &compiler::Source::name) == 0) {
      request.headers.push_back({name, *text});
    }
  }
  require(program.source || !program.il.empty(), CL_INVALID_OPERATION);
  const Status status = program.build(std::move(request));
  if (listener != nullptr) listener(program.handle(), data);
  require(status != Status::InvalidOptions, CL_INVALID_COMPILER_OPTIONS);
  require(status == Status::Success, CL_COMPILE_PROGRAM_FAILURE);
}

// A failed link still gives a program, for its log.
cl_program link(Context& context, cl_uint count, const cl_device_id* devices, const char* options,
                cl_uint input_count, const cl_program* inputs, Listener listener, void* data,
                cl_int* error) {
  auto request = start_request(Action::Link, count, devices, options, listener, data);
  for (cl_program input : required_list(input_count, inputs)) {
    const auto built = Program::from(input).latest();
    require(built->module && !built->is_executable(), CL_INVALID_OPERATION);
    request.objects.push_back(built->file);
  }
  const auto program = make<Program>(context, std::nullopt);
  const Status status = program->build(std::move(request));
  require(status != Status::InvalidOptions, CL_INVALID_LINKER_OPTIONS);
  cl_program handle = program.hand_over();
  if (listener != nullptr) listener(handle, data);
  set_error(error, status == Status::Success ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE);
  return handle;
}

Info describe(Program& program, const Build& built, cl_program_info name) {
  if (name == CL_PROGRAM_NUM_KERNELS) return built.kernels().size();
  if (name == CL_PROGRAM_KERNEL_NAMES) {
    std::string names;
    for (const auto& kernel : built.kernels()) names += (names.empty() ? "" : ";") + kernel.name;
    return names;
  }
  return look_up(name, {
                           {CL_PROGRAM_REFERENCE_COUNT, program.references()},
                           {CL_PROGRAM_CONTEXT, program.context.handle()},
                           {CL_PROGRAM_NUM_DEVICES, cl_uint{1}},
                           {CL_PROGRAM_DEVICES, Device::get().handle()},
                           {CL_PROGRAM_SOURCE, program.source.value_or("")},
                           {CL_PROGRAM_IL, std::vector(program.il.begin(), program.il.end())},
                           {CL_PROGRAM_BINARY_SIZES, built.file.size()},
                           {CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, boolean(false)},
                           {CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, boolean(false)},
                       });
}

void get_info(Program& program, cl_program_info name, size_t capacity, void* into, size_t* size) {
  const auto built = program.latest();
  if (name != CL_PROGRAM_BINARIES) {
    describe(program, *built, name).copy_out(capacity, into, size);
    return;
  }
  // Alone among the queries, this one writes through a pointer that it is given.
  if (size != nullptr) *size = sizeof(std::byte*);
  if (into == nullptr) return;
  require(capacity >= sizeof(std::byte*));
  if (std::byte* file = *static_cast<std::byte**>(into)) std::ranges::copy(built->file, file);
}

cl_program_binary_type binary_type(const Build& built) {
  if (!built.module) return CL_PROGRAM_BINARY_TYPE_NONE;
  if (built.is_executable()) return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return built.module->binary().kind == BinaryKind::Library
             ? CL_PROGRAM_BINARY_TYPE_LIBRARY
             : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

Info get_build_info(Program& program, Device& /*device*/, cl_program_build_info name) {
  const auto built = program.latest();
  const size_t variables = built->module ? built->module->binary().variables_size : 0;
  return look_up(name, {
                           {CL_PROGRAM_BUILD_STATUS, built->status},
                           {CL_PROGRAM_BUILD_OPTIONS, built->options},
                           {CL_PROGRAM_BUILD_LOG, built->log},
                           {CL_PROGRAM_BINARY_TYPE, binary_type(*built)},
                           {CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, variables},
                       });
}

}  // namespace

void Build::take(std::vector<std::byte> bytes) {
  module = std::make_shared<driver::Module>(compiler::read_binary(bytes));
  file = std::move(bytes);
}

bool Build::is_executable() const {
  return module && module->binary().kind == BinaryKind::Executable;
}

const std::vector<compiler::Kernel>& Build::kernels() const {
  require(is_executable(), CL_INVALID_PROGRAM_EXECUTABLE);
  return module->binary().kernels;
}

Program::Program(Context& owner, std::optional<std::string> text, Build start)
    : context(owner), source(std::move(text)) {
  publish(std::move(start));
}

Program::Program(Context& owner, std::span<const std::byte> module)
    : context(owner),
      il(reinterpret_cast<const char*>(module.data()), module.size()),
      specialised_(il) {
  publish({});
}

void Program::specialise(cl_uint id, std::span<const std::byte> value) {
  const std::lock_guard lock(mutex_);
  require(specialised_.has_value(), CL_INVALID_PROGRAM);
  const auto size = specialised_->constant_size(id);
  require(size.has_value(), CL_INVALID_SPEC_ID);
  require(size == value.size());
  specialised_->specialise(id, value);
}

std::shared_ptr<const Build> Program::latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

Program::Attachment Program::attach() const {
  const std::lock_guard lock(mutex_);
  return {latest_, attachments_};
}

void Program::publish(Build build) {
  const std::lock_guard lock(mutex_);
  latest_ = std::make_shared<const Build>(std::move(build));
}

Status Program::build(compiler::Request request) {
  Build next{CL_BUILD_IN_PROGRESS, request.options};
  {
    const std::lock_guard lock(mutex_);
    require(latest_->status != CL_BUILD_IN_PROGRESS && attachments_.use_count() == 1,
            CL_INVALID_OPERATION);
    if (source) {
      request.source = {kSourceName, *source};
    } else if (specialised_) {
      request.language = compiler::Language::Spirv;
      request.source = {"program.spv", specialised_->bytes()};
    } else if (request.action == Action::Build) {
      require(latest_->module != nullptr, CL_INVALID_OPERATION);
      next.file = latest_->file;
      next.module = latest_->module;
      request.action = Action::Link;
      request.objects = {next.file};
      request.options.clear();  // They were meant for a compiler, whose work is done.
    }
    latest_ = std::make_shared<const Build>(next);
  }

  Status status = Status::Success;
  try {
    if (!next.is_executable()) {
      compiler::Result result = Device::get().core().compile(request);
      status = result.status;
      next.log = std::move(result.log);
      if (status == Status::Success) next.take(std::move(result.binary));
    }
  } catch (const std::exception& error) {
    status = Status::Failure;
    next.log += error.what();
  }
  next.status = status == Status::Success ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  publish(std::move(next));
  return status;
}

void bind_program(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = entry<create_with_source>;
  table.clCreateProgramWithBinary = entry<create_with_binary>;
  table.clCreateProgramWithIL = entry<create_with_il>;
  table.clSetProgramSpecializationConstant = entry<set_constant>;
  table.clRetainProgram = entry<Program::retain>;
  table.clReleaseProgram = entry<Program::release>;
  table.clBuildProgram = entry<build>;
  table.clCompileProgram = entry<compile>;
  table.clLinkProgram = entry<link>;
  table.clGetProgramInfo = entry<get_info>;
  table.clGetProgramBuildInfo = entry<get_build_info>;
}

}  // namespace gyre::opencl
