// Short names for the Clang attributes that decide what Swift sees.

#define BEGIN_NONNULL _Pragma("clang assume_nonnull begin")
#define END_NONNULL _Pragma("clang assume_nonnull end")

#define MAIN_ACTOR __attribute__((swift_attr("@UIActor")))
#define NONISOLATED __attribute__((swift_attr("nonisolated")))
#define SENDABLE __attribute__((swift_attr("@Sendable")))
#define NO_ASYNC __attribute__((swift_async(none)))
#define NO_ESCAPE __attribute__((noescape))

#define DESIGNATED __attribute__((objc_designated_initializer))
#define UNAVAILABLE __attribute__((unavailable))

#define SWIFT_NAME(name) __attribute__((swift_name(#name)))
#define BRIDGED_TO(type) __attribute__((swift_bridge(#type)))
#define STRING_WRAPPER __attribute__((swift_wrapper(struct)))

#define OPEN_ENUM(type, name) \
  enum __attribute__((enum_extensibility(open))) name : type name; \
  enum name : type
#define OPTION_SET(type, name) \
  enum __attribute__((flag_enum, enum_extensibility(open))) name : type name; \
  enum name : type
