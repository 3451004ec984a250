name: apt
