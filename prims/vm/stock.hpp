#pragma once

namespace hotprims::vm {

// The VM's function for the native method that our function `Ours` is bound to. The registry fills
// it in before it binds the row.
template <auto Ours>
inline void* stock_address = nullptr;

template <auto Ours, typename... Arguments>
auto call_stock(Arguments... arguments) {
  return reinterpret_cast<decltype(Ours)>(stock_address<Ours>)(arguments...);
}

}  // namespace hotprims::vm
