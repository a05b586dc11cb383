{{ asset("boxes.js") }}
