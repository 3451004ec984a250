name: hire
