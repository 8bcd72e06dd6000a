#import "Views.h"

BEGIN_NONNULL

MAIN_ACTOR
@interface UIMenuElement : NSObject
- (instancetype)init UNAVAILABLE;
@end

MAIN_ACTOR
@interface UIAction : UIMenuElement
- (instancetype)init UNAVAILABLE;
@end

typedef void (^UIActionHandler)(__kindof UIAction *action);

typedef OPTION_SET(NSUInteger, UIControlEvents) {
  UIControlEventValueChanged = 1 << 12,
  UIControlEventPrimaryActionTriggered = 1 << 13,
  UIControlEventEditingChanged = 1 << 17,
  UIControlEventEditingDidEnd = 1 << 18,
} SWIFT_NAME(UIControl.Event);

MAIN_ACTOR
@interface UIControl : UIView
- (void)addAction:(UIAction *)action forControlEvents:(UIControlEvents)controlEvents SWIFT_NAME(addAction(_:for:));
- (void)removeAction:(UIAction *)action forControlEvents:(UIControlEvents)controlEvents
    SWIFT_NAME(removeAction(_:for:));
@end

MAIN_ACTOR
@interface UIButton : UIControl
@end

MAIN_ACTOR
@interface UISwitch : UIControl
@property(nonatomic, getter=isOn) BOOL on;
@end

MAIN_ACTOR
@interface UISlider : UIControl
@property(nonatomic) float value;
@end

MAIN_ACTOR
@interface UIRefreshControl : UIControl
- (void)endRefreshing;
@end

MAIN_ACTOR
@interface UIBarItem : NSObject
@property(nonatomic, copy, nullable) NSString *title;
@property(nonatomic, strong, nullable) UIImage *image;
@end

MAIN_ACTOR
@interface UIBarButtonItem : UIBarItem
@property(nonatomic, copy, nullable) UIAction *primaryAction;
@end

END_NONNULL
