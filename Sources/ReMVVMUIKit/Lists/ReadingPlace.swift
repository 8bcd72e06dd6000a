#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// The first row that the user sees, so that it can stay where it is while rows come or go above it.
  ///
  /// At the top of a list, a few new rows are news and come into view. Many are an earlier page, unless others come below
  /// too, as when a search is cleared. A new order has no place to keep.
  @MainActor struct ReadingPlace {
    private let path: IndexPath
    private let origin: CGPoint
    private let offset: CGPoint
    private let isAtTop: Bool

    /// `nil` if the batch can be left to animate.
    init?(in list: UIScrollView, before batch: BatchUpdate) {
      offset = list.contentOffset
      isAtTop = offset.y <= -list.adjustedContentInset.top && offset.x <= -list.adjustedContentInset.left
      guard list.window != nil || !isAtTop, case let visible = list.visiblePaths, let first = visible.min(),
        !batch.moves.contains(where: { visible.contains($0.from) }), let path = batch.place(of: first),
        let origin = list.origin(ofRowAt: first), batch.shifts(first, to: path, byOver: isAtTop ? 5 : 0),
        !isAtTop || !batch.inserts.contains(where: { $0 > path })
      else { return nil }
      (self.path, self.origin) = (path, origin)
    }

    func restore(in list: UIScrollView) {
      list.layoutIfNeeded()
      guard let new = list.origin(ofRowAt: path) else { return }
      let (x, y) = (new.x - origin.x, new.y - origin.y)
      guard !isAtTop || x > list.bounds.width / 2 || y > list.bounds.height / 2 else { return }
      list.contentOffset = CGPoint(x: offset.x + x, y: offset.y + y)
    }
  }

  extension UIScrollView {
    fileprivate var visiblePaths: [IndexPath] {
      (self as? UITableView)?.indexPathsForVisibleRows ?? (self as? UICollectionView)?.indexPathsForVisibleItems ?? []
    }

    fileprivate func origin(ofRowAt path: IndexPath) -> CGPoint? {
      if let table = self as? UITableView, path.item < table.numberOfRows(inSection: path.section) {
        return table.rectForRow(at: path).origin
      }
      guard let grid = self as? UICollectionView, path.item < grid.numberOfItems(inSection: path.section) else {
        return nil
      }
      return grid.layoutAttributesForItem(at: path)?.frame.origin
    }
  }
#endif
