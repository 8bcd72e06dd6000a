/// Releases objects that retain others of their kind, in a loop. Call it from such an object's `deinit`.
///
/// Left to itself, a chain deallocates each link from inside the one before, and a long one overflows the stack. Here the
/// links of an object that is about to be deallocated are retained first, so its own `deinit` finds nothing to do.
/// No other object is changed, which makes it safe on any thread.
func releaseWithoutRecursion<Object: AnyObject>(_ objects: consuming [Object], links: (Object) -> [Object]) {
  var pending = consume objects
  while var object = pending.popLast() {
    if isKnownUniquelyReferenced(&object) { pending += links(object) }
  }
}
