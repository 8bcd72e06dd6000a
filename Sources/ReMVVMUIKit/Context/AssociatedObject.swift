#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Adds a stored property to a UIKit class. The object retains the value until the object is deallocated.
  @MainActor final class AssociatedObject<Value: AnyObject> {
    subscript(object: AnyObject) -> Value? {
      get { objc_getAssociatedObject(object, key) as? Value }
      set { objc_setAssociatedObject(object, key, newValue, .OBJC_ASSOCIATION_RETAIN_NONATOMIC) }
    }

    /// The runtime only compares the address, and every instance is a constant that is never deallocated.
    private var key: UnsafeRawPointer { UnsafeRawPointer(Unmanaged.passUnretained(self).toOpaque()) }
  }
#endif
