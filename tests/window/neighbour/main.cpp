// Does to a window what xdotool cannot, in the part of a window manager or a file manager:
//
//     x11_neighbour WINDOW minimise | restore | drop URI

#include <array>
#include <iostream>
#include <span>
#include <string>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace {

class Neighbour {
public:
    Neighbour(Display* display, Window target) : display_{display}, target_{target} {}

    void set_state(long state) const {
        const std::array<long, 2> value{state, None};
        XChangeProperty(display_, target_, atom("WM_STATE"), atom("WM_STATE"), 32, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(value.data()), value.size());
    }

    // The source's side of the XDND protocol.
    void drop(const std::string& uri) const {
        constexpr long version_5 = 5L * 0x1000000;
        const Window source =
            XCreateSimpleWindow(display_, XDefaultRootWindow(display_), 0, 0, 1, 1, 0, 0, 0);
        XSetSelectionOwner(display_, atom("XdndSelection"), source, CurrentTime);
        send("XdndEnter", source, version_5, atom("text/uri-list"));
        send("XdndDrop", source, 0, CurrentTime);
        for (XEvent event{}; event.type != ClientMessage;) {  // until XdndFinished
            XNextEvent(display_, &event);
            if (event.type == SelectionRequest)
                hand_over(event.xselectionrequest, uri + "\r\n");
        }
    }

private:
    [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display_, name, False); }

    void send(const char* type, Window source, long flags, unsigned long detail) const {
        XEvent event{
            .xclient = {.type = ClientMessage,
                        .window = target_,
                        .message_type = atom(type),
                        .format = 32,
                        .data = {.l = {static_cast<long>(source), flags, static_cast<long>(detail)}}}};
        XSendEvent(display_, target_, False, NoEventMask, &event);
    }

    void hand_over(const XSelectionRequestEvent& request, const std::string& text) const {
        XChangeProperty(display_, request.requestor, request.property, request.target, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
        XEvent event{.xselection = {.type = SelectionNotify,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property,
                                    .time = request.time}};
        XSendEvent(display_, request.requestor, False, NoEventMask, &event);
    }

    Display* display_;
    Window target_;
};

}  // namespace

int main(int count, char** words) {
    const std::span arguments{words, static_cast<std::size_t>(count)};
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr || count < 3) {
        std::cerr << "x11_neighbour needs a display, a window and an action\n";
        return 2;
    }
    const Neighbour neighbour{display, std::stoul(arguments[1])};
    const std::string action = arguments[2];
    if (action == "drop")
        neighbour.drop(arguments.back());
    else
        neighbour.set_state(action == "minimise" ? IconicState : NormalState);
    XCloseDisplay(display);
}
