import CGtk
import ReMVVM

/// One reference to a GObject, given up when the wrapper goes.
public class Object {
  // Safe: it never changes, and only the main actor holds wrappers, so `deinit` runs there too.
  private nonisolated(unsafe) let pointer: UnsafeMutableRawPointer

  /// The GObjects that have been wrapped and not disposed of yet, to check for leaks.
  public private(set) static var live: Set<UnsafeMutablePointer<GObject>> = []

  /// Takes over the reference that a C constructor has returned, floating or not.
  init(taking pointer: UnsafeMutableRawPointer) {
    self.pointer = g_object_take_ref(pointer)
    guard Self.live.insert(cast()).inserted else { return }
    g_object_weak_ref(cast(), { _, object in Object.live.remove(object!) }, nil)
  }

  /// Wraps an object that something else owns.
  public convenience init(sharing pointer: UnsafeMutableRawPointer) { self.init(taking: g_object_ref(pointer)) }

  deinit {
    g_object_unref(pointer)
  }

  /// The object as the type that a C function asks for. Safe as C's cast macros are: GTK checks the class.
  public final func cast<Instance>() -> UnsafeMutablePointer<Instance> {
    pointer.assumingMemoryBound(to: Instance.self)
  }

  /// The same, for the classes whose layout GTK keeps to itself.
  public final func cast() -> OpaquePointer { OpaquePointer(pointer) }

  /// Calls `action` each time that the object emits `signal`, until `lifetime` ends.
  public final func on(_ signal: String, in lifetime: Lifetime, _ action: @escaping () -> Void) {
    handle(signal, in: lifetime) { _ in action() }
  }

  /// Connects a property of the object, which it reports with `signal`, to `value` until `lifetime` ends.
  final func bind<Value>(
    _ value: TwoWayValue<Value>, on signal: String, in lifetime: Lifetime, read: @escaping () -> Value,
    show: @escaping (Value) -> Void
  ) {
    // GTK reports being set as it does the user's edits, and may do so in two steps.
    var isBeingSet = false
    let edits = PushSignal<Value>()
    on(signal, in: lifetime) { if !isBeingSet { edits.send(read()) } }
    value.bind(edits: edits, in: lifetime) {
      isBeingSet = true
      show($0)
      isBeingSet = false
    }
  }

  /// Calls `handler` with the arguments of `signal`, until `lifetime` ends. A signal that asks whether it was handled
  /// is told that it was.
  final func handle(_ signal: String, in lifetime: Lifetime, _ handler: @escaping (SignalArguments) -> Void) {
    let id = g_signal_connect_closure(pointer, signal, Handler(handler).makeClosure(), 0)
    // Disconnecting frees the closure, so one that captures its own widget leaks nothing.
    lifetime.onEnd { g_signal_handler_disconnect(self.pointer, id) }
  }
}

/// What follows the sender in a signal. Safe to read during the handler, and no later.
struct SignalArguments {
  fileprivate let values: UnsafePointer<GValue>

  func position(at index: Int) -> Int { Int(g_value_get_uint(values + index)) }
  func object(at index: Int) -> OpaquePointer { OpaquePointer(g_value_get_object(values + index)) }
}

/// Carries a Swift closure through C.
private final class Handler {
  private let call: (SignalArguments) -> Void

  init(_ call: @escaping (SignalArguments) -> Void) {
    self.call = call
  }

  /// Safe: the closure keeps the handler until it is finalised, and GTK emits signals on the main thread only.
  func makeClosure() -> UnsafeMutablePointer<GClosure>? {
    let retained = Unmanaged.passRetained(self).toOpaque()
    let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), retained)
    g_closure_add_finalize_notifier(closure, retained) { handler, _ in
      Unmanaged<Handler>.fromOpaque(handler!).release()
    }
    g_closure_set_marshal(closure) { closure, result, _, values, _, _ in
      let handler = Unmanaged<Handler>.fromOpaque(closure!.pointee.data).takeUnretainedValue()
      handler.call(SignalArguments(values: values! + 1))
      if let result, result.pointee.g_type == g_type_from_name("gboolean") { g_value_set_boolean(result, 1) }
    }
    return closure
  }
}

extension gboolean {
  init(_ flag: Bool) {
    self = flag ? 1 : 0
  }
}
