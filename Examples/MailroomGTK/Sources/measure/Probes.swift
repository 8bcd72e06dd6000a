import CGtk
import Foundation
import GTKHost
import ReMVVM

/// A widget of the real window, found as a test would find it. Safe for as long as its screen is open.
struct Node {
  let pointer: UnsafeMutablePointer<GtkWidget>

  var opaque: OpaquePointer { OpaquePointer(pointer) }
  var text: String { String(cString: gtk_label_get_text(opaque)) }

  /// The mapped widgets in it that have this CSS class, or this CSS name.
  func all(_ name: String) -> [Node] {
    guard gtk_widget_get_mapped(pointer) != 0 else { return [] }
    if gtk_widget_has_css_class(pointer, name) != 0 || String(cString: gtk_widget_get_css_name(pointer)) == name {
      return [self]
    }
    let children = sequence(state: gtk_widget_get_first_child(pointer)) { next in
      defer { next = next.flatMap { gtk_widget_get_next_sibling($0) } }
      return next
    }
    return children.flatMap { Node(pointer: $0).all(name) }
  }

  /// Returns when its window has next been painted.
  func painted() async {
    let clock = Object(sharing: UnsafeMutableRawPointer(gtk_widget_get_frame_clock(pointer)))
    let lifetime = Lifetime()
    await withCheckedContinuation { continuation in
      clock.on("after-paint", in: lifetime) {
        lifetime.end()
        continuation.resume()
      }
      gdk_frame_clock_request_phase(clock.cast(), GDK_FRAME_CLOCK_PHASE_AFTER_PAINT)
    }
  }
}

/// Finds the longest time for which the main loop could not have handled a key.
enum Stalls {
  private static var last = ContinuousClock.now
  private static var longest = Duration.zero

  static func start() {
    last = .now
    g_timeout_add(
      1,
      { _ in
        MainActor.assumeIsolated { Stalls.note() }
        return 1
      }, nil)
  }

  /// The longest since the last call.
  @discardableResult static func take() -> Duration {
    note()
    return exchange(&longest, with: .zero)
  }

  private static func note() { longest = max(longest, exchange(&last, with: .now).duration(to: .now)) }
}

func pause(_ milliseconds: Int) async { try? await Task.sleep(for: .milliseconds(milliseconds)) }

func wait(until condition: () -> Bool) async {
  let deadline = ContinuousClock.now + .seconds(120)
  while !condition() {
    precondition(.now < deadline, "The window never showed what was expected.")
    await pause(1)
  }
}

/// A line of `/proc/self/status`, in megabytes.
func megabytes(_ key: String) -> Int {
  let status = (try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)) ?? ""
  let line = status.split(separator: "\n").first { $0.hasPrefix(key) } ?? ""
  return (Int(line.filter(\.isNumber)) ?? 0) / 1024
}

func report(_ name: String, _ samples: Duration...) { report(name, samples) }

func report(_ name: String, _ samples: [Duration]) {
  let sorted = samples.sorted().map { String(format: "%.1f ms", $0 / .milliseconds(1)) }
  print(
    "\(name):",
    sorted.count == 1 ? sorted[0] : "median \(sorted[sorted.count / 2]), longest \(sorted[sorted.count - 1])")
}
