/* The protocol between a VM's event, its mutex and condition, and our bell, for the model checker
 * spin. One waiter parks twice, and two wakers each unpark it. A third
 * thread alerts it. It must never be left blocked while
 * there is a permit, which spin finds as an invalid end state.
 *
 * Each FAULT takes one of our rules away, and must make the check fail:
 *   1  After a failed spin, the waiter blocks on the condition and not on the bell.
 *   2  It frees the mutex before it hangs the bell.
 *   3  A ring does not wake a waiter that is blocked on the bell.
 *   4  The futex does not compare the bell's state as it blocks.
 *   5  A waiter blocks on the condition, and does not say so in its bell.
 *   6  An alert makes the bell quiet, and does not wake the waiter.
 */

mtype = { NONE, QUIET, ELSEWHERE, BLOCKED, RUNG };

mtype bell = NONE;
bool mutex, permit;
bool is_parked;     /* HotSpot's _cur_index or _nParked: only then does a waker signal */
bool on_condition, on_futex;
byte wakers_done;

inline lock() { atomic { !mutex -> mutex = true } }
inline unlock() { mutex = false }

/* Each block may end for no reason. Once nobody is left to wake it, it is a right way to end only
 * if there is no permit. */
inline block(flag) {
  if
  :: atomic { true -> flag = false }
  :: true ->
     if
     :: !flag
     :: wakers_done == 3 && flag && !permit -> goto done
     fi
  fi
}

inline wait_on_condition() {
  atomic { on_condition = true; unlock() };
  block(on_condition);
  lock()
}

inline wait_on_bell() {
  do
  :: bell == RUNG -> break
  :: else ->
     atomic { if :: bell != RUNG -> bell = BLOCKED :: else fi };
     atomic { on_futex = (bell == BLOCKED || FAULT == 4) };
     block(on_futex)
  od;
  lock()
}

/* hooks::cond_signal */
inline signal() {
  atomic { seen = bell; if :: seen != NONE -> bell = RUNG :: else fi };
  if :: seen == BLOCKED && FAULT != 3 -> on_futex = false :: else fi;
  if :: seen == QUIET || seen == BLOCKED :: else -> on_condition = false fi
}

/* Wait::take_over, with the mutex held */
inline take_over() {
  if
  :: true -> wait_on_condition()              /* not watched, or no place for a bell */
  :: true ->                                  /* watched, or precise */
     bell = QUIET;
     atomic { if :: bell == QUIET && FAULT != 5 -> bell = ELSEWHERE :: else fi };
     if :: bell != RUNG -> wait_on_condition() :: else fi
  :: true ->                                  /* spinning */
     if
     :: FAULT == 2 -> unlock(); bell = QUIET
     :: else -> bell = QUIET; unlock()
     fi;
     if
     :: bell == RUNG -> lock()
     :: true ->                               /* The spin may fail at any moment. */
        if
        :: FAULT == 1 -> lock(); if :: bell != RUNG -> wait_on_condition() :: else fi
        :: else -> wait_on_bell()
        fi
     fi
  fi;
  bell = NONE
}

/* Doorbell::alert */
active proctype alerter() {
  bool has_alerted;
  atomic { if :: bell == BLOCKED -> bell = QUIET; has_alerted = true :: else fi };
  if :: has_alerted && FAULT != 6 -> on_futex = false :: else fi;
  wakers_done++
}

active proctype waiter() {
  byte parks;
  for (parks : 1 .. 2) {
    lock();
    do
    :: permit -> break
    :: else ->
       is_parked = true;
       take_over();
       is_parked = false;
       if
       :: true -> break /* Unsafe.park returns, */
       :: true          /* and the VM's other events look again. */
       fi
    od;
    permit = false;
    unlock()
  }
done:
  skip
}

active [2] proctype waker() {
  bool must_signal;
  mtype seen;
  lock();
  must_signal = is_parked && !permit;
  permit = true;
  if
  :: true -> if :: must_signal -> signal() :: else fi; unlock() /* as JDK 8 does */
  :: true -> unlock(); if :: must_signal -> signal() :: else fi
  fi;
  wakers_done++
}
