#import <Foundation/Archives.h>
#import <Foundation/Geometry.h>
#import <Foundation/Notifications.h>

BEGIN_NONNULL

@class UIWindow, UIWindowScene;

typedef OPEN_ENUM(NSInteger, UIUserInterfaceIdiom) {
  UIUserInterfaceIdiomUnspecified = -1,
  UIUserInterfaceIdiomPhone,
  UIUserInterfaceIdiomPad,
};

typedef OPEN_ENUM(NSInteger, UIUserInterfaceSizeClass) {
  UIUserInterfaceSizeClassUnspecified,
  UIUserInterfaceSizeClassCompact,
  UIUserInterfaceSizeClassRegular,
};

SENDABLE
@interface UITraitCollection : NSObject
@property(nonatomic, readonly) UIUserInterfaceIdiom userInterfaceIdiom;
@property(nonatomic, readonly) UIUserInterfaceSizeClass horizontalSizeClass;
@end

MAIN_ACTOR
@protocol UITraitEnvironment <NSObject>
@property(nonatomic, readonly) UITraitCollection *traitCollection;
@end

SENDABLE
@interface UIImage : NSObject
@end

MAIN_ACTOR
@interface UIResponder : NSObject
@end

typedef OPTION_SET(NSUInteger, UIViewAutoresizing) {
  UIViewAutoresizingNone = 0,
  UIViewAutoresizingFlexibleWidth = 1 << 1,
  UIViewAutoresizingFlexibleHeight = 1 << 4,
} SWIFT_NAME(UIView.AutoresizingMask);

MAIN_ACTOR
@interface UIView : UIResponder <NSCoding, UITraitEnvironment>
- (instancetype)initWithFrame:(CGRect)frame DESIGNATED;
- (nullable instancetype)initWithCoder:(NSCoder *)coder DESIGNATED;
@property(nonatomic) CGRect frame;
@property(nonatomic) CGRect bounds;
@property(nonatomic) UIViewAutoresizing autoresizingMask;
@property(nonatomic, getter=isHidden) BOOL hidden;
@property(nonatomic, readonly, nullable) UIWindow *window;
- (void)addSubview:(UIView *)view;
- (void)removeFromSuperview;
- (void)didMoveToWindow;
- (void)layoutIfNeeded;
+ (void)performWithoutAnimation:(void(NO_ESCAPE ^)(void))actionsWithoutAnimation;
+ (void)animateWithDuration:(NSTimeInterval)duration animations:(void (^)(void))animations;
@end

typedef struct UIEdgeInsets {
  CGFloat top, left, bottom, right;
} UIEdgeInsets;

MAIN_ACTOR
@interface UIScrollView : UIView
@property(nonatomic) CGPoint contentOffset;
@property(nonatomic, readonly) UIEdgeInsets adjustedContentInset;
@end

MAIN_ACTOR
@interface UIWindow : UIView
@property(nonatomic, weak, nullable) UIWindowScene *windowScene;
@end

extern NSNotificationName const UIWindowDidBecomeKeyNotification NONISOLATED
    SWIFT_NAME(UIWindow.didBecomeKeyNotification);

END_NONNULL
