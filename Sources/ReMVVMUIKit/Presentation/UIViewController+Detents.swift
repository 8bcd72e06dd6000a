#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension UIViewController {
    /// Call it after the style has been set.
    ///
    /// - Parameter fullHeight: About the largest height, to put shares and points in one order.
    func setDetents(_ detents: [Presentation.Detent], fullHeight: CGFloat) {
      #if !os(visionOS)
        guard let first = detents.first,
          let sheet = popoverPresentationController?.adaptiveSheetPresentationController ?? sheetPresentationController
        else { return }
        // UIKit wants them from the smallest up, and each only once.
        let distinct = detents.indices.filter { detents.firstIndex(of: detents[$0]) == $0 }.map { detents[$0] }
        let sorted = distinct.sorted { $0.points(of: fullHeight) < $1.points(of: fullHeight) }
        let hasPoints = sorted.contains { $0.height != nil }
        let converted: [UISheetPresentationController.Detent] = sorted.enumerated().map { rank, detent in
          if detent == .large { return .large() }
          if detent == .medium, !hasPoints { return .medium() }
          // The order of points and shares depends on the sheet's room, which changes. So they are sorted when resolved.
          return .custom { room in sorted.map { $0.points(of: room.maximumDetentValue) }.sorted()[rank] }
        }
        sheet.detents = converted
        sheet.selectedDetentIdentifier = sorted.firstIndex(of: first).map { converted[$0].identifier }
        sheet.prefersGrabberVisible = sorted.count > 1
      #endif
    }
  }

  extension Presentation.Detent {
    fileprivate func points(of fullHeight: CGFloat) -> CGFloat {
      height.map { min(CGFloat($0), fullHeight) } ?? CGFloat(fraction ?? 1) * fullHeight
    }
  }
#endif
