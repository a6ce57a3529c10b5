//! Threads that a resolver borrows for the large model. The links are the same with any number.

use core::ffi::c_void;
#[cfg(feature = "std")]
use core::sync::atomic::{AtomicUsize, Ordering};

use crate::sys;

/// A pool of your own, such as an operating system's tasks or rayon's.
///
/// # Safety
/// `run` must call `task` exactly once for each index below `task_count`, and return only when all have returned.
pub unsafe trait Threads: Sync {
    /// How many tasks may run at once, from 1 to 16.
    fn count(&self) -> usize;

    /// Runs the tasks in any order, or at once. A panic here aborts.
    fn run(&self, task_count: usize, task: &(dyn Fn(usize) + Sync));
}

/// The calling thread alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneThread;

// SAFETY: it calls each task in turn.
unsafe impl Threads for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, task_count: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..task_count).for_each(task);
    }
}

/// The calling thread, and others that last for one round of tasks: this many in all.
#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug)]
pub struct ScopedThreads(pub usize);

#[cfg(feature = "std")]
// SAFETY: the counter yields each index once, and the scope waits for every thread.
unsafe impl Threads for ScopedThreads {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, task_count: usize, task: &(dyn Fn(usize) + Sync)) {
        let next_index = AtomicUsize::new(0);
        let take_index = || Some(next_index.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < task_count);
        let run_tasks = || core::iter::from_fn(take_index).for_each(task);
        std::thread::scope(|scope| {
            for _ in 1..task_count {
                // If a thread cannot start, the others do its work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, run_tasks);
            }
            run_tasks();
        });
    }
}

/// C's view of the threads, which is valid while they are.
pub(crate) fn describe_threads<T: Threads>(threads: &T) -> sys::whom_threads {
    sys::whom_threads {
        count: threads.count(),
        run: dispatch_tasks::<T>,
        context: (threads as *const T).cast_mut().cast(),
    }
}

struct Job(sys::whom_task, *mut c_void);

// SAFETY: the library's tasks are made to run at once, and each writes only its own part of the job.
unsafe impl Sync for Job {}

unsafe extern "C" fn dispatch_tasks<T: Threads>(
    context: *mut c_void,
    task_count: usize,
    task: sys::whom_task,
    job: *mut c_void,
) {
    let job = &Job(task, job);
    (*context.cast::<T>()).run(task_count, &move |index| job.run(index));
}

impl Job {
    unsafe fn run(&self, index: usize) {
        (self.0)(self.1, index);
    }
}
