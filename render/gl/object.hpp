#pragma once

#include <utility>

namespace fathom::gl {

// Owns the name of an OpenGL object. The context that made it must be current when it is destroyed.
class Object {
public:
    using Deleter = void (*)(unsigned);

    Object(unsigned name, Deleter deleter) : name_{name}, deleter_{deleter} {}
    Object(Object&& other) noexcept : name_{std::exchange(other.name_, 0)}, deleter_{other.deleter_} {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }
    ~Object() {
        if (name_ != 0)
            deleter_(name_);
    }

    [[nodiscard]] unsigned name() const { return name_; }

private:
    unsigned name_;
    Deleter deleter_;
};

}  // namespace fathom::gl
