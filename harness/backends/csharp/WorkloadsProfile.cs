// Allocates what a profile describes: the same objects, order and checksum as generator.c in
// workloads/profile. The argument `data` is the compiled profile, and `scale` the bits of a double.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

sealed unsafe partial class Workload
{
    const long Mib = 1 << 20, HolderBytes = 32, HolderReferences = 2;

    // It lies outside the heap, as it does in C.
    struct Pin { public Pin* Next; public GCHandle Handle; public long Until; }

    sealed class ClassState
    {
        public ClassModel Model;
        public Cohorts Cohorts; // null if its objects die at once, or are on the wheel
        public long Credit, TickEnd, ReadsDue, MutationsDue;
        public long PinsOwed = WholeShare / 2, FinalizersOwed = WholeShare / 2;
        public Pin* OldestPin, NewestPin;
    }

    static ProfileModel profile;
    static Shapes holders;
    long clock, stamps;
    Wheel wheel;

    static void PrepareProfile()
    {
        profile = new ProfileModel(Array.Find(arguments, each => each.StartsWith("data=", StringComparison.Ordinal)), "data=".Length);
        holders = profile.ShapesOf(HolderReferences, false);
        holders.Prepare(HolderBytes, 1);
    }

    static bool IsDue(ref long owed, long share)
    {
        owed = owed % WholeShare + share;
        return owed >= WholeShare;
    }

    static GCHandle PinAny(object any)
    {
        var standIn = any as FinalizedArray;
        if (standIn != null) any = standIn.Array;
#if NET
        // The collector pins any object, but GCHandle refuses one with references. It knows a pinned
        // handle by the lowest bit, so the target is set through a copy that lacks it.
        GCHandle pin = GCHandle.Alloc(null, GCHandleType.Pinned);
        GCHandle plain = GCHandle.FromIntPtr((IntPtr)((long)GCHandle.ToIntPtr(pin) & ~1L));
        plain.Target = any;
        return pin;
#else
        return GCHandle.Alloc(any, GCHandleType.Pinned);
#endif
    }

    void AddPin(ClassState each, object any)
    {
        var pin = (Pin*)calloc(1, sizeof(Pin));
        if (pin == null) throw new OutOfMemoryException();
        pin->Handle = PinAny(any);
        pin->Until = clock + each.Model.PinnedFor;
        if (each.OldestPin == null) each.OldestPin = pin;
        else each.NewestPin->Next = pin;
        each.NewestPin = pin;
    }

    static void ReleasePins(ClassState each, long now)
    {
        while (each.OldestPin != null && each.OldestPin->Until <= now)
        {
            Pin* pin = each.OldestPin;
            each.OldestPin = pin->Next;
            pin->Handle.Free();
            free(pin);
        }
    }

    object[] NewTable(int slots)
    {
        Requested(TableHeaderBytes + 8L * slots, 1);
        return new object[slots];
    }

    object NewHolder(ClassState each, object held)
    {
        Requested(HolderBytes, 1);
        each.Credit -= HolderBytes * WholeShare;
        object holder = holders.New(HolderBytes, 0);
        Shapes.Store(holder, Cohorts.Held, held);
        return holder;
    }

    // Not inlined, so that no dead object stays in the caller's frame.
    [MethodImpl(MethodImplOptions.NoInlining)]
    void AllocateOne(ClassState each, ulong sharedDraw)
    {
        ClassModel model = each.Model;
        ulong draw = Next();
        long bytes = model.Size(draw);
        bool pinned = IsDue(ref each.PinsOwed, model.Pinned), finalized = IsDue(ref each.FinalizersOwed, model.Finalized);
        object made = model.InPinnedHeap ? model.Plain.NewPinned(bytes, (long)draw)
            : (finalized ? model.WithFinalizer : model.Plain).New(bytes, (long)draw);
        Requested(bytes, 1);
        each.Credit -= bytes * WholeShare;
        if (pinned) AddPin(each, made);
        int toLive = model.Lifetime == Lifetime.Immediate ? ProfileModel.DiesAtOnce : model.TicksToLive(model.Together > 0 ? sharedDraw : draw);
        bool isLink = model.References > 0 && !pinned && !finalized;
        if (toLive == ProfileModel.DiesAtOnce)
        {
            for (int i = 0; i < model.References; i++) Shapes.Store(made, i, made);
            stamps += Shapes.StampOf(made);
        }
        else if (model.Lifetime == Lifetime.Histogram)
            wheel.Join(clock, toLive, isLink ? made : NewHolder(each, made), isLink ? model.References : 1);
        else if (isLink)
            each.Cohorts.Join(each.Cohorts.Now + toLive, made, model.References);
        else
            each.Cohorts.Hold(each.Cohorts.Now + toLive, NewHolder(each, made));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    void AgeAndVisit(ClassState each)
    {
        Cohorts cohorts = each.Cohorts;
        for (; each.TickEnd <= clock; each.TickEnd += each.Model.TickBytes) stamps += cohorts.Advance();
        each.ReadsDue += each.Model.ReadsPerMib * ProfileModel.SliceBytes;
        for (; each.ReadsDue >= Mib && cohorts.MoveCursor(); each.ReadsDue -= Mib) stamps += cohorts.CursorStamp;
        each.MutationsDue += each.Model.MutationsPerMib * ProfileModel.SliceBytes;
        for (; each.MutationsDue >= Mib && cohorts.MoveCursor(); each.MutationsDue -= Mib) cohorts.Mutate();
        each.ReadsDue %= Mib;
        each.MutationsDue %= Mib;
    }

    void RunSlice(ClassState[] classes, long[] shares)
    {
        for (int i = 0; i < classes.Length; i++)
        {
            ClassState each = classes[i];
            if (each.Cohorts != null) AgeAndVisit(each);
            ReleasePins(each, clock);
            each.Credit += shares[i] * ProfileModel.SliceBytes;
            if (each.Credit <= each.Model.Together * WholeShare) continue;
            ulong sharedDraw = each.Model.Together > 0 && each.Model.Lifetime != Lifetime.Immediate ? Next() : 0;
            while (each.Credit > 0) AllocateOne(each, sharedDraw);
        }
        clock += ProfileModel.SliceBytes;
        if (wheel != null) stamps += wheel.Advance(clock);
    }

    ClassState StartClass(ClassModel model)
    {
        var each = new ClassState { Model = model, TickEnd = model.TickBytes };
        int lists = model.References > 0 && (model.Pinned != 0 || model.Finalized != 0) ? 2 : 1;
        if (model.Lifetime == Lifetime.Histogram)
            wheel = wheel ?? new Wheel(NewTable(Wheel.Slots));
        else if (model.Lifetime != Lifetime.Immediate)
            each.Cohorts = new Cohorts(NewTable(lists * Cohorts.Count), model.References, model.Lifetime == Lifetime.Forever);
        return each;
    }

    long Profile()
    {
        ClassState[] classes = Array.ConvertAll(profile.Classes, StartClass);
        double scale = BitConverter.Int64BitsToDouble(Param("scale"));
        long end = 0;
        for (int phase = 0; phase < profile.PhaseBytes.Length; phase++)
        {
            end += (long)(profile.PhaseBytes[phase] * scale);
            while (clock < end) RunSlice(classes, profile.PhaseShares[phase]);
            if ((profile.CollectingPhases >> phase & 1) != 0) System.GC.Collect();
        }
        foreach (ClassState each in classes)
        {
            ReleasePins(each, long.MaxValue);
            for (int i = 0; each.Cohorts != null && i < Cohorts.Count; i++) stamps += each.Cohorts.Advance();
        }
        for (int slot = 0; wheel != null && slot < Wheel.Slots; slot++) stamps += wheel.Clear(slot);
        return stamps;
    }
}
