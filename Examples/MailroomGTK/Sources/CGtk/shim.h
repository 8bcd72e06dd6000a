// Newer versions of GTK then warn of nothing that was deprecated after this one.
#define GDK_VERSION_MIN_REQUIRED GDK_VERSION_4_8
#define ADW_VERSION_MIN_REQUIRED ADW_VERSION_1_2

#include <adwaita.h>
#include <glib-unix.h>
#include <sys/eventfd.h>

// The hooks through which Foundation's own run loop serves the main queue. No header declares them.
extern int _dispatch_get_main_queue_handle_4CF(void);
extern void _dispatch_main_queue_callback_4CF(void *);

// Swift cannot call variadic C functions, so these do.

static inline void shim_set_accessible_label(GtkWidget *widget, const char *label) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static inline void shim_set_accessible_hidden(GtkWidget *widget, gboolean hidden) {
  gtk_accessible_update_state(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_STATE_HIDDEN, hidden, -1);
}

static inline GtkWidget *shim_window_new(GtkAccessibleRole role) {
  return g_object_new(ADW_TYPE_WINDOW, "accessible-role", role, NULL);
}
